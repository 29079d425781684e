"""The home folder: archive, settings, lock, pending work, merge, publish and read access."""
