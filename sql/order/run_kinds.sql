-- The kinds of run. `stretches` has the test that the links of each kind must pass.
create or replace macro _osql.run_kinds() as [
    'list', 'commas', 'series', 'phrase', 'sentence', 'passage', 'document',
    'sequence', 'intensity', 'between', 'range', 'topic', 'chain'
];
