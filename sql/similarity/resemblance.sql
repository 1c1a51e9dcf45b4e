-- The cosine of two vectors of a profile. The products are whole numbers, so the sum is exact.
create or replace macro _osql.resemblance(first_vector, second_vector) as (
    array_inner_product(first_vector::float[64], second_vector::float[64])::double / (127 * 127)
);
