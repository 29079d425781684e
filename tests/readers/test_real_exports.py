import json


def test_real_exports_give_their_records_and_abstracts(load, shared):
    folder = shared / "formats"
    for want in json.loads((folder / "manifest.json").read_text("utf-8")):
        frame = load((folder / want["file"]).read_bytes()).frame
        counts = frame.height, frame["abstract"].count(), frame["error"].count()
        assert counts == (want["records"], want["with_abstract"], 0), want["file"]
