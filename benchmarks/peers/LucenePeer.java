import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;
import org.apache.lucene.analysis.*;
import org.apache.lucene.analysis.core.*;
import org.apache.lucene.analysis.standard.*;
import org.apache.lucene.analysis.synonym.*;
import org.apache.lucene.document.*;
import org.apache.lucene.index.*;
import org.apache.lucene.queries.intervals.*;
import org.apache.lucene.search.*;
import org.apache.lucene.store.*;
import org.apache.lucene.util.*;

/** Reads a command a line, its words parted by tabs; answers with nanoseconds and a result. */
public class LucenePeer {
    static IndexSearcher searcher;

    public static void main(String[] args) throws Exception {
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = input.readLine()) != null; ) {
            List<String> words = List.of(line.split("\t"));
            long start = System.nanoTime();
            Object result = run(words.get(0), words.subList(1, words.size()));
            System.out.println((System.nanoTime() - start) + "\t" + result);
        }
    }

    static Object run(String command, List<String> words) throws Exception {
        switch (command) {
            case "version": return '"' + Version.LATEST.toString() + '"';
            case "index-text": return index(words, new StandardAnalyzer(), Field.Store.YES);
            case "index-tokens": return index(words, tokenAnalyzer(), Field.Store.NO);
            case "df": return df(words);
            case "precedence": return precedence(words);
            case "total": return permutations(words).parallel().mapToInt(LucenePeer::df).max().getAsInt();
            case "search": return search(words.get(0), words.get(1), words.get(2), words.subList(3, words.size()));
            case "boosts": return boosts(words.get(0), words.get(1));
            default: throw new IllegalArgumentException(command);
        }
    }

    static Analyzer tokenAnalyzer() {
        return new Analyzer() {
            protected TokenStreamComponents createComponents(String field) {
                return new TokenStreamComponents(new WhitespaceTokenizer(TokenStream.DEFAULT_TOKEN_ATTRIBUTE_FACTORY, 8000));
            }
        };
    }

    /** Indexes a file of one document a line, on all cores. */
    static int index(List<String> paths, Analyzer analyzer, Field.Store store) throws IOException {
        Directory folder = FSDirectory.open(Path.of(paths.get(1)));
        var config = new IndexWriterConfig(analyzer).setRAMBufferSizeMB(512).setOpenMode(IndexWriterConfig.OpenMode.CREATE);
        try (var writer = new IndexWriter(folder, config); var lines = Files.lines(Path.of(paths.get(0)))) {
            lines.parallel().forEach(text -> add(writer, text, store));
            if (store == Field.Store.NO) writer.forceMerge(1);
        }
        searcher = new IndexSearcher(DirectoryReader.open(folder));
        searcher.setQueryCache(null);
        return searcher.getIndexReader().numDocs();
    }

    static void add(IndexWriter writer, String text, Field.Store store) {
        try {
            writer.addDocument(List.of(new TextField("text", text, store)));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    static int df(List<String> terms) {
        var sources = terms.stream().map(term -> Intervals.phrase(term.split(" "))).toArray(IntervalsSource[]::new);
        try {
            return searcher.count(new IntervalQuery("text", Intervals.ordered(sources)));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    static List<Integer> precedence(List<String> terms) {
        int n = terms.size();
        return IntStream.range(0, n * n).parallel()
            .mapToObj(cell -> cell / n == cell % n ? 0 : df(List.of(terms.get(cell / n), terms.get(cell % n))))
            .collect(Collectors.toList());
    }

    static Stream<List<String>> permutations(List<String> terms) {
        if (terms.isEmpty()) return Stream.of(List.of());
        return terms.stream().flatMap(first -> {
            var rest = new ArrayList<>(terms);
            rest.remove(first);
            return permutations(rest).map(tail -> Stream.concat(Stream.of(first), tail.stream()).collect(Collectors.toList()));
        }).collect(Collectors.toList()).stream();
    }

    /** The query that Solr's synonym and boost filters make of a text, as a JSON string. */
    static String boosts(String file, String query) throws IOException {
        Path path = Path.of(file);
        Analyzer analyzer = org.apache.lucene.analysis.custom.CustomAnalyzer.builder(path.getParent())
            .withTokenizer("standard").addTokenFilter("lowercase")
            .addTokenFilter("synonymGraph", "synonyms", path.getFileName().toString())
            .addTokenFilter("delimitedBoost").build();
        return '"' + new QueryBuilder(analyzer).createBooleanQuery("text", query).toString("text").replaceAll("[\"\\\\]", "") + '"';
    }

    /** The numbers of the documents that a query finds, with a synonym file at query or index time. */
    static List<Integer> search(String file, String when, String query, List<String> documents) throws Exception {
        var parser = new SolrSynonymParser(true, true, new StandardAnalyzer());
        parser.parse(Files.newBufferedReader(Path.of(file)));
        SynonymMap rules = parser.build();
        boolean atIndexTime = when.equals("index");
        Analyzer rewriting = new Analyzer() {
            protected TokenStreamComponents createComponents(String field) {
                Tokenizer source = new StandardTokenizer();
                TokenStream lower = new org.apache.lucene.analysis.LowerCaseFilter(source);
                // Elasticsearch's filters `synonym` and `synonym_graph`.
                return new TokenStreamComponents(source, atIndexTime ? new SynonymFilter(lower, rules, true) : new SynonymGraphFilter(lower, rules, true));
            }
        };
        Directory folder = new ByteBuffersDirectory();
        try (var writer = new IndexWriter(folder, new IndexWriterConfig(atIndexTime ? rewriting : new StandardAnalyzer()))) {
            for (String text : documents) add(writer, text, Field.Store.NO);
        }
        Query parsed = new QueryBuilder(atIndexTime ? new StandardAnalyzer() : rewriting).createPhraseQuery("text", query);
        ScoreDoc[] hits = new IndexSearcher(DirectoryReader.open(folder)).search(parsed, documents.size()).scoreDocs;
        return Arrays.stream(hits).map(hit -> hit.doc).sorted().collect(Collectors.toList());
    }
}
