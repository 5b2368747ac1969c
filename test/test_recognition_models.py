"""The image models compute what Hugging Face's `transformers` does with the same files."""

import numpy as np
import pytest

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.perception.recognition.encoders import IMAGENET, Dinov2, Siglip, open_encoder

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
tokenizers = pytest.importorskip("tokenizers")
SMALL = {"hidden_size": 48, "num_hidden_layers": 2, "num_attention_heads": 3}


def saved(model, folder):
    """With weights so large that every layer matters."""
    torch.manual_seed(0)
    for weight in model.parameters():
        weight.data = 0.3 * torch.randn_like(weight)
    model.eval().requires_grad_(False).save_pretrained(folder)
    return model


def picture(side):
    return np.random.default_rng(0).integers(0, 256, (side, side, 3), np.uint8)


def batch(pixels):
    return torch.tensor(pixels, dtype=torch.float32).permute(2, 0, 1)[None]


def unit(tensor):
    return (tensor / tensor.norm()).numpy()


def test_dinov2_with_positions_of_another_grid(tmp_path):
    config = transformers.Dinov2Config(image_size=518, patch_size=14, **SMALL)
    model, rgb = saved(transformers.Dinov2Model(config), tmp_path), picture(224)
    mask = np.zeros((224, 224), np.float32)
    mask[:112] = 1
    tokens = model(batch((rgb - IMAGENET[0]) / IMAGENET[1])).last_hidden_state[0]
    wanted = np.r_[unit(tokens[0]), unit(tokens[1:129].mean(0))] / np.sqrt(2)
    assert open_encoder(Dinov2, str(tmp_path)).image(rgb, mask) == pytest.approx(wanted, abs=2e-4)
    with pytest.raises(InputError, match=r"config\.json: model_type: dinov2, where siglip"):
        open_encoder(Siglip, str(tmp_path))


def test_siglip_on_an_image_and_a_phrase(tmp_path):
    tower = SMALL | {"intermediate_size": 64}
    text = tower | {"vocab_size": 5, "bos_token_id": None, "eos_token_id": 1}
    config = transformers.SiglipConfig(text_config=text, vision_config=tower | {"image_size": 64})
    model, rgb = saved(transformers.SiglipModel(config), tmp_path), picture(64)
    words = {"<pad>": 0, "</s>": 1, "<unk>": 2, "a": 3, "cup": 4}
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordLevel(words, "<unk>"))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    wanted = model(torch.tensor([[3, 4] + [1] * 62]), batch(rgb / 127.5 - 1))
    ours = open_encoder(Siglip, str(tmp_path))
    image, (phrase,) = ours.image(rgb, np.ones((64, 64), np.float32)), ours.phrases(["A cup"])
    assert image == pytest.approx(wanted.image_embeds[0].numpy(), abs=1e-4)
    assert phrase == pytest.approx(wanted.text_embeds[0].numpy(), abs=1e-4)
    assert ours.logits(image @ phrase) == pytest.approx(float(wanted.logits_per_image), abs=1e-4)
