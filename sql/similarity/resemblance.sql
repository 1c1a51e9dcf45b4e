-- The cosine of two vectors of a profile. The products are whole numbers, so the sum is exact.
create or replace macro _osql.resemblance(first_vector, second_vector, unit_length := 127) as (
    array_inner_product(first_vector::float[64], second_vector::float[64])::double
    / (unit_length * unit_length)
);
