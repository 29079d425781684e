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
