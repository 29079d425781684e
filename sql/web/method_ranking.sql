-- The methods compared in the task, or on the data set, `$subject`.
select *
from method_ranking($subject)
