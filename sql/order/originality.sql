-- From 1 down: a list that is repeated on more than a few pages is a menu.
create or replace macro _osql.originality(n_pages) as 1 / (1 + ((n_pages - 1) / 5) ** 2);
