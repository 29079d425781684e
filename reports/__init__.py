"""What is written out of a warehouse: exports, the digest and generated docs."""
