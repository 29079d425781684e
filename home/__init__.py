"""What is stored in a home: the archive, journal, lake, lock, settings and history."""
