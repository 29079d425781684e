"""Monitors that learn what a feed usually brings, and say when it does not.

Each walks through a feed's days in order and judges a day by the days before it alone, so loading
a year at once finds the same incidents as loading it day by day.
"""
