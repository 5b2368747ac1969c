"""DINOv2 and SigLIP, as Hugging Face stores them: an image or a phrase in, a unit vector out."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from math import isqrt
from typing import Literal, TypeVar

import cv2
import numpy as np
from pydantic import BaseModel, Field

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.perception.camera.view import Colors
from tamp_sampler_ros.perception.recognition.model_files import Checkpoint, model_file, optional
from tamp_sampler_ros.perception.recognition.transformer import (
    Affine,
    EncoderBlock,
    FeedForward,
    Floats,
    affine,
    attend,
    layer_norm,
    linear,
)

IMAGENET = np.array([(123.675, 116.28, 103.53), (58.395, 57.12, 57.375)], np.float32)
"""The mean and the standard deviation of each channel."""


class Tower(BaseModel):
    """What is read of a `config.json`, with the defaults that it may leave out."""

    num_hidden_layers: int = Field(default=12, ge=1, le=64)
    num_attention_heads: int = Field(default=12, ge=1, le=64)
    image_size: int = Field(default=224, ge=16, le=1024)
    hidden_act: Literal["gelu", "gelu_pytorch_tanh"] = "gelu"
    use_swiglu_ffn: Literal[False] = False


class Architecture(Tower):
    model_type: Literal["dinov2", "siglip"]
    vision_config: Tower = Tower()
    text_config: Tower = Tower()


def unit(vector: Floats) -> Floats:
    return vector / np.linalg.norm(vector)


def _patch_tokens(pixels: Floats, projection: Affine) -> Floats:
    weight, bias = projection
    patch, count = weight.shape[-1], len(pixels) // weight.shape[-1]
    grid = pixels[: count * patch, : count * patch].reshape(count, patch, count, patch, 3)
    rows = grid.transpose(0, 2, 4, 1, 3).reshape(count * count, -1)
    return linear(rows, (weight.reshape(len(bias), -1), bias))


def _through(blocks: Sequence[EncoderBlock], tokens: Floats) -> Floats:
    for block in blocks:
        tokens = block(tokens)
    return tokens


class ImageEncoder(ABC):
    """`side` is the pixels of the square images that it takes. Weights are read at first use."""

    side = 224

    def __init__(self, model: str, architecture: Architecture) -> None:
        self.model, self.architecture, self.weights = model, architecture, Checkpoint(model)

    @abstractmethod
    def image(self, rgb: Colors, mask: Floats) -> Floats:
        """The embedding of a square image, in which `mask` is 1 on the object and 0 beside it."""


class Dinov2(ImageEncoder):
    """Oquab et al., 2023. The embedding is the class token beside the object's mean patch."""

    @cached_property
    def _blocks(self) -> list[EncoderBlock]:
        def block(name: str) -> EncoderBlock:
            def layer(*parts: str) -> Affine:
                return affine(self.weights, *(f"{name}.{part}" for part in parts))

            first, second = (self.weights(f"{name}.layer_scale{n}.lambda1") for n in (1, 2))
            return EncoderBlock(
                self.architecture.num_attention_heads,
                layer("norm1"),
                layer(*(f"attention.attention.{part}" for part in ("query", "key", "value"))),
                layer("attention.output.dense"),
                FeedForward(layer("norm2"), layer("mlp.fc1"), layer("mlp.fc2")),
                (first, second),
            )

        return [block(f"encoder.layer.{n}") for n in range(self.architecture.num_hidden_layers)]

    @cached_property
    def _ends(self) -> tuple[Affine, Floats, Floats, Affine]:
        """The patches' projection and positions, the class token, and the last norm."""
        projection = affine(self.weights, "embeddings.patch_embeddings.projection")
        positions = self.weights("embeddings.position_embeddings")[0]
        trained, count = isqrt(len(positions)), self.side // projection[0].shape[-1]
        planes = positions[1:].T.reshape(-1, trained, trained)
        resized = [cv2.resize(p, (count, count), interpolation=cv2.INTER_CUBIC) for p in planes]
        token = self.weights("embeddings.cls_token")[0] + positions[0]
        last = affine(self.weights, "layernorm")
        return projection, np.reshape(resized, (len(planes), -1)).T, token, last

    def image(self, rgb: Colors, mask: Floats) -> Floats:
        projection, positions, token, last = self._ends
        patches = _patch_tokens((rgb - IMAGENET[0]) / IMAGENET[1], projection) + positions
        tokens = layer_norm(_through(self._blocks, np.vstack((token, patches))), last)
        shares = cv2.resize(mask, (isqrt(len(patches)),) * 2, interpolation=cv2.INTER_AREA)
        return unit(np.concatenate((unit(tokens[0]), unit(shares.ravel() @ tokens[1:]))))


class Siglip(ImageEncoder):
    """Zhai et al., 2023. An image lies near the phrases that describe it."""

    def __init__(self, model: str, architecture: Architecture) -> None:
        super().__init__(model, architecture)
        self.side = architecture.vision_config.image_size

    def _feed_forward(self, name: str, norm: str) -> FeedForward:
        parts = norm, "mlp.fc1", "mlp.fc2"
        return FeedForward(*(affine(self.weights, f"{name}.{part}") for part in parts))

    def _tower(self, prefix: str, tower: Tower) -> list[EncoderBlock]:
        return [
            EncoderBlock(
                tower.num_attention_heads,
                affine(self.weights, f"{name}.layer_norm1"),
                affine(self.weights, *(f"{name}.self_attn.{part}_proj" for part in "qkv")),
                affine(self.weights, f"{name}.self_attn.out_proj"),
                self._feed_forward(name, "layer_norm2"),
            )
            for name in (f"{prefix}.encoder.layers.{n}" for n in range(tower.num_hidden_layers))
        ]

    @cached_property
    def _vision(self) -> tuple[Affine, Floats, list[EncoderBlock], Affine]:
        return (
            affine(self.weights, "vision_model.embeddings.patch_embedding"),
            self.weights("vision_model.embeddings.position_embedding.weight"),
            self._tower("vision_model", self.architecture.vision_config),
            affine(self.weights, "vision_model.post_layernorm"),
        )

    @cached_property
    def _pooling(self) -> tuple[Floats, Affine, Affine, FeedForward]:
        """One learned query attends to all patches: it, their keys and values, and what follows."""
        name = "vision_model.head"
        weight, bias = (self.weights(f"{name}.attention.in_proj_{p}") for p in ("weight", "bias"))
        width = weight.shape[1]
        return (
            linear(self.weights(f"{name}.probe")[0], (weight[:width], bias[:width])),
            (weight[width:], bias[width:]),
            affine(self.weights, f"{name}.attention.out_proj"),
            self._feed_forward(name, "layernorm"),
        )

    def image(self, rgb: Colors, mask: Floats) -> Floats:
        projection, positions, blocks, last = self._vision
        query, key_value, out, feed_forward = self._pooling
        patches = _patch_tokens((rgb / 127.5 - 1).astype(np.float32), projection) + positions
        key, value = np.split(linear(layer_norm(_through(blocks, patches), last), key_value), 2, 1)
        heads = self.architecture.vision_config.num_attention_heads
        pooled = linear(attend(query, key, value, heads), out)
        return unit((pooled + feed_forward(pooled))[0])

    @cached_property
    def _calibration(self) -> tuple[float, float]:
        return float(np.exp(self.weights("logit_scale")[0])), float(self.weights("logit_bias")[0])

    def logits(self, cosines: Floats) -> Floats:
        """The log odds that a phrase is an image's caption, by the cosine of their embeddings."""
        return self._calibration[0] * cosines + self._calibration[1]

    def phrases(self, texts: Sequence[str]) -> list[Floats]:
        """Their embeddings. The text tower is not kept in memory."""
        path = model_file(self.model, "tokenizer.json")
        reader = optional("tokenizers", "naming by words").Tokenizer
        try:
            tokenizer = reader.from_file(str(path))
        except Exception as error:  # it raises nothing more exact
            raise InputError(f"{path}: {error}") from None
        positions = self.weights("text_model.embeddings.position_embedding.weight")
        # SigLIP 2 pads with a token of its own, and SigLIP with the end of the text.
        padding = tokenizer.padding or {"pad_id": tokenizer.token_to_id("</s>") or 0}
        tokenizer.enable_truncation(len(positions))
        tokenizer.enable_padding(pad_id=padding["pad_id"], length=len(positions))
        words = self.weights("text_model.embeddings.token_embedding.weight")
        blocks = self._tower("text_model", self.architecture.text_config)
        last, head = (affine(self.weights, f"text_model.{n}") for n in ("final_layer_norm", "head"))
        tokens = (words[tokenizer.encode(text.lower()).ids] + positions for text in texts)
        return [unit(linear(layer_norm(_through(blocks, t)[-1:], last), head)[0]) for t in tokens]


Encoder = TypeVar("Encoder", Dinov2, Siglip)


def open_encoder(kind: type[Encoder], model: str) -> Encoder:
    """`model` is an absolute path to a folder, or a name on the hub."""
    architecture = load(Architecture, path := model_file(model, "config.json"))
    if architecture.model_type != (wanted := kind.__name__.lower()):
        raise InputError(f"{path}: model_type: {architecture.model_type}, where {wanted} is needed")
    return kind(model, architecture)
