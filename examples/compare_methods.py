"""Compare Dobrichev's method with two variants, over three seeds. It takes about a minute."""

import symfold

comparison = symfold.compare(
    ["hex:8", "hex:10", "hex:12"],
    {
        "dobrichev": "dobrichev",
        "clearing to unknown": {"method": "dobrichev", "techniques": ["cleared"]},
        "drag": "drag",
    },
    seeds=[0, 1, 2],
    budget="6s",
)
print(comparison)
comparison.plot("comparison.png")
