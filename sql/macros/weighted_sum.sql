-- The sum of a list of (vector, weight); null for none.
create macro core.weighted_sum(addends) as (
    select list(total::float order by place)
    from (
        select place, sum(amount) as total
        from (
            select
                generate_subscripts(addend.vector, 1) as place,
                unnest(addend.vector) * addend.weight as amount
            from (select unnest(addends) as addend)
        )
        group by place
    )
)
