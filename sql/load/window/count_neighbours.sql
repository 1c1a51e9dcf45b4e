select 1 as count;
