"""Data quality: Great Expectations suites for rows, and monitors for feeds."""
