"""Which folders go into the wheel. The metadata is in pyproject.toml."""

from setuptools import find_packages, setup

setup(
    packages=[*find_packages(include=["tamp_sampler_ros*"]), "tamp_sampler_ros.config"],
    package_dir={"tamp_sampler_ros.config": "config"},
    package_data={"tamp_sampler_ros.config": ["**/*"]},
)
