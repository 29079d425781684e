-- Namesakes
-- Which names have unrelated papers coined again and again?
select name, namesakes, long_form, title, introduced_by
from name_collisions
order by namesakes desc, entity_id
limit 50
