select
    contexts.place - $first::integer as source,
    context_columns.place as target,
    contexts.weight
from contexts
inner join context_columns on contexts.feature_id = context_columns.feature_id
where contexts.place >= $first and contexts.place < $stop;
