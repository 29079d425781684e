-- One row per run and step, with its time.
create view run_steps as
select
    run_steps.run_id as run_id,
    run_steps.position as position,
    run_steps.step as step,
    run_steps.seconds as seconds
from core.run_steps
