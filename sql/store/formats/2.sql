-- The tables of the file attached as `corpus` that differ between format versions.
create temp view stored_meta as select * from corpus._osql.meta;
create temp view stored_sources as select * from corpus._osql.sources;
create temp view stored_documents as select * from corpus._osql.documents;
create temp view stored_blocks as select * from corpus._osql.blocks;
