-- One row per input of the warehouse, with the fingerprint that it had at the last publish.
select input, fingerprint from core.provenance
