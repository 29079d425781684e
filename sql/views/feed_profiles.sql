-- One row per feed, day on which a file arrived, and figure.
create view feed_profiles as
select
    feed_profiles.feed as feed,
    feed_profiles.day as day,
    feed_profiles.figure as figure,
    feed_profiles.value as value,
    feed_profiles.expected_low as expected_low,
    feed_profiles.expected_high as expected_high
from core.feed_profiles
