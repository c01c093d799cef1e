# From this folder: micromamba create -f environment.yml
name: clozecortex
channels: [conda-forge]
dependencies:
  - python=3.11
  - pytorch-cpu>=2.9
  - jupyter-book>=1.0.4,<2
  - jupyterlab>=4.2
  - ipywidgets>=8
  - lxml>=5
  - matplotlib-base>=3.9
  - numpy>=2
  - pandas>=2.2
  - pyarrow>=17
  - scikit-learn>=1.5
  - scipy>=1.14
  - statsmodels>=0.14.2
  - pip
  # The package itself, and those of its dependencies that are not above. Among those is
  # transformers, since conda-forge's build lags behind the release that we need.
  - pip: [--editable .]
