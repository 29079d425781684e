-- The topics that `$written` may mean: the one with that id or name, else all that hold the words.
select topic_id, name
from topics
where contains(lower(name), lower($written)) or topic_id = $written
qualify rank() over (
    order by topic_id = $written desc, lower(name) = lower($written) desc
) = 1
order by topic_id
