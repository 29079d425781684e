"""A query's vector by the sentence encoder that made the published vectors, if one did."""

import duckdb

from ..home.errors import PaperhouseError
from ..home.layout import Home
from .statements import statement


def encode_query(db: duckdb.DuckDBPyConnection, home: Home, query: str) -> list[float] | None:
    """None if the warehouse has only word vectors. Nothing is downloaded."""
    published = db.execute(statement("fronts/encoder")).fetchall()
    if not published or not query.strip():
        return None
    from ..home.encoders import load_encoder

    [(name, published_digest)] = published
    encoder, digest = load_encoder(home, name)
    if digest != published_digest:
        raise PaperhouseError(f"The encoder {name} has changed since it read the papers.")
    return list(map(float, encoder.encode([query])[0]))
