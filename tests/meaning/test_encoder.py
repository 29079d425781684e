"""With the real all-MiniLM-L6-v2, which the model hub's client fetches once."""

import json
import shutil

import pytest
from fastapi.testclient import TestClient

import paperhouse
from paperhouse.home.encoders import load_encoder
from paperhouse.home.layout import Home
from paperhouse.orchestration.assets import meaning
from paperhouse.transforms.meaning.encoder import MODEL_FILES, TOKENIZER_FILE, Encoder
from paperhouse.web.app import create_app

MODEL = "Xenova/all-MiniLM-L6-v2"
# Only a model that reads pieces of words can make anything of this.
MISSPELT = "quadrupedd robott"


@pytest.fixture
def model_folder(home, command):
    hub = pytest.importorskip("huggingface_hub", reason="needs the extra `encoder`")
    try:
        load_encoder(Home(home), MODEL, may_download=True)
    except paperhouse.PaperhouseError as error:
        pytest.skip(str(error))
    (folder := home / "model").mkdir()
    for name in (MODEL_FILES[0], TOKENIZER_FILE):
        shutil.copy(hub.hf_hub_download(MODEL, name, local_files_only=True), folder)
    return folder


def test_the_encoder_resumes_and_serves_every_front(
    command, home, ids, model_folder, monkeypatch, select
):
    assert command("search", MISSPELT).stdout == "No paper matches.\n"
    (home / "paperhouse.toml").write_text('vectors.encoder = "model"')
    encode, texts_read, room = Encoder.encode, [], [8]

    def counting(self, texts):
        if len(texts) > 1:
            if len(texts_read) + len(texts) > room[0]:
                raise RuntimeError("the power failed")
            texts_read.extend(texts)
        return encode(self, texts)

    monkeypatch.setattr(meaning, "ENCODED_PER_SHARD", 4)
    monkeypatch.setattr(Encoder, "encode", counting)
    with pytest.raises(paperhouse.PaperhouseError, match="the power failed"):
        paperhouse.run(home=home)
    texts_read.clear()
    room[0] = 13
    paperhouse.run(home=home)
    assert 0 < len(texts_read) < 13
    assert select("select count(*), min(len(vector)) from core.encoded_vectors") == [(13, 384)]

    [best] = json.loads(command("search", MISSPELT, "--limit", 1, "--format", "json").stdout)
    assert best["name"].startswith("robot")
    site = TestClient(create_app(Home(home)), base_url="http://127.0.0.1")
    assert best["paper_id"] in site.get("/papers", params={"q": MISSPELT}).text
    robots = {ids[f"robot{number}"] for number in range(3)}
    assert select("from search_by_meaning('walking machines')")[0][0] in robots
    assert select(f"from similar_papers('{ids['robot0']}')")[0][0] in robots
    assert "Earlier version" in command("brief", "new.jsonl").stdout

    shutil.rmtree(model_folder)
    without = command("search", "quadruped")
    assert "word vectors instead" in without.stderr
    assert "robot 0" in without.stdout


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("./absent", "there is no folder"),
        ("raw", "must hold tokenizer.json"),
        ("broken", "does not work as a sentence encoder"),
        ("nobody/nothing", "is not on this machine"),
    ],
)
def test_an_encoder_that_cannot_be_had_is_explained(home, name, fault):
    pytest.importorskip("onnxruntime", reason="needs the extra `encoder`")
    (home / "raw").mkdir(parents=True)
    (home / "broken").mkdir()
    for file in ("model.onnx", TOKENIZER_FILE):
        (home / "broken" / file).write_text("{}")
    with pytest.raises(paperhouse.PaperhouseError, match=fault):
        load_encoder(Home(home), name)
