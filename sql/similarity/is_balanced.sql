-- Whether a measure ranks only a seed's nearest terms by LIN; an error if there is no such measure.
create or replace macro _osql.is_balanced(measure_name) as case
    when measure_name in ('balprec', 'balap', 'balapinc', 'hybrid') then true
    when measure_name in ('lin', 'weedsprec', 'ap', 'apinc', 'cosine', 'clarkede', 'invcl')
        then false
    else error(
        'ordersql: There is no measure ''' || coalesce(measure_name, 'null') || '''. Choose from '
        || 'lin, weedsprec, balprec, ap, balap, apinc, balapinc, cosine, clarkede, invcl, hybrid.'
    )
end;
