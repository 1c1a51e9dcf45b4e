-- Whether a file may be one that was loaded, given the digest of its path and its name.
--
-- Any folder above a source may have been renamed since, so its own name is enough.
select count(*) > 0 from _osql.sources
where path_digest = $1 or parse_filename(name, false, 'both_slash') = $2;
