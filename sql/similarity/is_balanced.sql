-- Whether a measure ranks only a seed's nearest terms by LIN; an error if there is no such measure.
create or replace macro _osql.is_balanced(measure_name) as case
    when measure_name = 'hybrid' then true
    when measure_name in _osql.inclusion_measures() then starts_with(measure_name, 'bal')
    else error(
        'ordersql: There is no measure ''' || coalesce(measure_name, 'null') || '''. Choose from '
        || list_aggregate(_osql.inclusion_measures(), 'string_agg', ', ') || ', hybrid.'
    )
end;
