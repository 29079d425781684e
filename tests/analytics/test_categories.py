"""Which methods are models, and which techniques."""

MODELS = ["GPT-4o-mini", "Google Gemini 2.5 Pro", "Llama-3.1-8B-Instruct", "YOLOv8n", "ViT-B/16"]
MODELS += ["CLIP", "BanglaBERT", "Tidewater-7B", "Qwen3-235B-A22B", "o3", "ResNet-50"]
METHODS = ["GRPO", "U-Net", "SAMBA", "CLIP-Adapter", "GPTQ", "Optuna", "BERTopic", "3DGS"]


def test_a_release_is_a_model_and_a_data_set_has_no_category(shelf):
    shelf.paper(methods=MODELS + METHODS, datasets=["LAION-5B"])
    assert dict(shelf.select("select name, category from entities")) == {
        **dict.fromkeys(MODELS, "model"),
        **dict.fromkeys(METHODS, "method"),
        "LAION-5B": None,
    }


def test_an_abstract_can_say_that_an_unknown_name_is_a_model(shelf):
    shelf.paper("We present Orvane, an open language model for tides.", introduces=["Orvane"])
    shelf.paper("We present Pellit, a defence for a language model.", introduces=["Pellit"])
    shelf.paper("We probe LLMs such as Brume and Kestra.", methods=["Brume", "Kestra"])
    assert shelf.select("select name from entities where category = 'model' order by name") == [
        ("Brume",),
        ("Kestra",),
        ("Orvane",),
    ]


def test_the_names_of_a_technique_are_one_entity_though_no_paper_ties_them(shelf):
    for name in ["CoT", "CoT", "chains of thought", "Chain-of-Thought", ("CoT", "Cost of Travel")]:
        shelf.paper(methods=[name])
    shelf.paper(methods=[("TTA", "test-time adaptation")])
    shelf.paper(methods=["TTA"])
    shelf.paper(methods=[("TTA", "test-time augmentation")])
    query = "select entity_id, category, papers, lower(long_form) from entities order by entity_id"
    assert shelf.select(query) == [
        ("method:costoftravel", "method", 1, None),
        ("method:cot", "technique", 4, "chain-of-thought"),
        ("method:testtimeaugmentation", "technique", 1, None),
        ("method:tta", "technique", 2, "test-time adaptation"),
    ]


def test_an_entity_is_named_in_the_singular_and_not_spelt_out_by_a_lookalike(shelf):
    for name in ["SAEs", "SAEs", "SAE", "Phi", "Phi", "Phi", *[("PHI", "private health item")] * 2]:
        shelf.paper(methods=[name])
    assert shelf.select("select name, long_form from entities order by name") == [
        ("Phi", None),
        ("SAE", "sparse autoencoders"),
    ]


def test_one_papers_gloss_is_not_the_long_form_of_a_well_known_name(shelf):
    for name in ["Zorb"] * 20 + [("Zorb", "tidal networks"), "Tidal Network", "Tidal Network"]:
        shelf.paper(methods=[name])
    assert shelf.select("select name, long_form, papers from entities order by name") == [
        ("Tidal Network", None, 2),
        ("Zorb", None, 21),
    ]
