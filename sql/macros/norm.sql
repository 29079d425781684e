-- The length of a vector.
create macro core.norm(numbers) as sqrt(list_dot_product(numbers::float[], numbers::float[]))
