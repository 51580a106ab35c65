"""The name and the class of each network. It imports none of them, so that `--help` can list them."""

CATALOGUE = {
    "slim": "slim:Slim",
    "slim-layout": "slim:SlimLayout",
    "stsn": "stsn:Stsn",
    "vgg-like": "stsn_variants:VggLike",
    "unet": "stsn_variants:Unet",
    "multi-unet": "stsn_variants:MultiUnet",
    "stsn-p1": "stsn_variants:StsnP1",
    "dhsegment": "dhsegment:DhSegment",
}
