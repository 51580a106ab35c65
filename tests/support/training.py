"""Options under which a training run takes a moment."""

QUICK = {"device": "cpu", "threads": 1, "workers": 0, "validation_pages": 2}
QUICK_OPTIONS = [f"--{name.replace('_', '-')}={value}" for name, value in QUICK.items()]
LARGE_TYPE = {"layout": "content", "content": "list", "body.size": [7, 9], "title.size": [10, 12]}
