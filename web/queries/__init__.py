"""What the pages about papers ask of a publish, with no request in sight."""
