import json
import shutil

import nibabel as nib
import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from nilearn.glm.first_level import spm_hrf
from scipy.signal import lfilter

import clozecortex as cc
from clozecortex import brain, datasets
from clozecortex.brain._cleaning import clean_run, framewise_displacement
from clozecortex.datasets._atlases import named_atlas
from clozecortex.readers.imaging._confounds import read_confounds
from clozecortex.readers.imaging._matrices import read_matrix
from clozecortex.study._cli import main

STEM = "sub-01_task-tale"


def listener(tr=1.5, n_scans=200, seed=0):
    """Words in bursts, and four raw regions of which the first two follow them."""
    random = np.random.default_rng(seed)
    busy = np.flatnonzero(random.random(int(n_scans * tr / 2)) < 0.6) * 2
    onsets = np.sort((busy[:, None] + random.uniform(0, 2, (len(busy), 5))).ravel())
    rate = np.bincount((onsets // tr).astype(int), minlength=n_scans)
    response = lfilter(spm_hrf(tr, oversampling=1), [1], rate - rate.mean())
    noise = lfilter([1], [1, -0.4], random.normal(size=(n_scans, 4)), axis=0)
    bold = 1000 + np.outer(3 * response / response.std(), [1, 1, 0, 0]) + noise
    return pd.DataFrame({"word": "hello", "onset": onsets}), bold.astype(np.float32)


WORDS, BOLD = listener()


@pytest.fixture
def study(tmp_path):
    """Score word rate for a table of these rows, each filled in with defaults."""
    WORDS.to_csv(tmp_path / "words.csv", index=False)
    np.save(tmp_path / "bold.npy", BOLD)

    def score(*rows, confounds="simple"):
        default = {
            "subject": "007",
            "story": "tale",
            "bold": "bold.npy",
            "transcript": "words.csv",
            "tr": 1.5,
        }
        pd.DataFrame([default | row for row in rows or [{}]]).to_csv(
            tmp_path / "study.csv", index=False
        )
        stories, _ = datasets.load_stories(str(tmp_path / "study.csv"), None, confounds=confounds)
        score.said = brain.describe_stories(stories)
        return brain.score_study(stories, lambda story: {"rate": brain.word_rate(story)})

    return score


def regional(scores):
    return scores.by_region("rate").iloc[0].to_numpy()


def save_gifti(path, values):
    nib.GiftiImage(darrays=[nib.gifti.GiftiDataArray(row) for row in values]).to_filename(path)


@pytest.mark.slow
def test_every_format_gives_the_same_scores(study, tmp_path):
    expected = regional(study())
    assert expected[:2].min() > 0.8 and expected[2:].max() < 0.2

    pd.DataFrame(BOLD, columns=list("abcd")).to_csv(tmp_path / "named.tsv", sep="\t", index=False)
    pd.DataFrame(BOLD).to_csv(tmp_path / "numbered.csv", sep=";", decimal=",")
    save_gifti(tmp_path / "a_hemi-L.func.gii", BOLD[:, :2])
    save_gifti(tmp_path / "a_hemi-R.func.gii", BOLD[:, 2:])
    nib.Nifti1Image(BOLD.T.reshape(2, 2, 1, -1).repeat(2, axis=2), np.eye(4)).to_filename(
        tmp_path / "a.nii.gz"
    )
    labels = np.array([1, 2, 5, 9], np.int16).reshape(2, 2, 1).repeat(2, axis=2)
    for name, image in ("atlas", labels), ("mask", (labels != 2).astype(np.int8)):
        nib.Nifti1Image(image, np.eye(4)).to_filename(tmp_path / f"{name}.nii")
    vertices = nib.cifti2.BrainModelAxis.from_surface([0, 1, 3, 4], 5, "CortexLeft")
    time = nib.cifti2.SeriesAxis(0, 1.5, len(BOLD))
    nib.Cifti2Image(BOLD, (time, vertices)).to_filename(tmp_path / "a.dtseries.nii")
    names = {key: (name, (0, 0, 0, 0)) for key, name in enumerate(["???", *"abcd"])}
    every = nib.cifti2.BrainModelAxis.from_surface(range(5), 5, "CortexLeft")
    header = nib.cifti2.LabelAxis(["atlas"], [names]), every
    nib.Cifti2Image(np.array([[1.0, 2, 0, 3, 4]]), header).to_filename(tmp_path / "a.dlabel.nii")

    for row in [
        {"bold": "named.tsv"},
        {"bold": "numbered.csv"},
        {"bold": "a_hemi-L.func.gii"},
        {"bold": "a_hemi-R.func.gii"},
        {"bold": "a.nii.gz", "atlas": "atlas.nii"},
        {"bold": "a.dtseries.nii", "atlas": "a.dlabel.nii"},
    ]:
        np.testing.assert_allclose(regional(study(row)), expected, atol=1e-3, err_msg=str(row))
    masked = {"bold": "a.nii.gz", "mask": "mask.nii"}
    assert regional(study(masked)) == pytest.approx([np.delete(expected, 1).mean()], abs=1e-3)
    assert regional(study({"bold": "a.dtseries.nii"})) == pytest.approx([expected.mean()], abs=1e-3)
    lost = regional(study(masked | {"atlas": "atlas.nii"}))
    np.testing.assert_allclose(lost, expected * [1, np.nan, 1, 1], atol=1e-3)


def test_surfaces_take_an_atlas_and_parcels_their_names(study, tmp_path):
    expected = regional(study())
    colours = np.array([[9 * n, 1, 1, 0] for n in range(3)])
    for side, half in ("l", BOLD[:, :2]), ("r", BOLD[:, 2:]):
        save_gifti(tmp_path / f"{side}h.bold.gii", half[:, [1, 0, 0]].copy())
        nib.freesurfer.write_annot(
            tmp_path / f"{side}h.mine.annot", np.array([2, 1, 0]), colours, ["unknown", "a", "b"]
        )
    found = study({"bold": "lh.bold.gii", "atlas": "lh.mine.annot"}).by_region("rate").iloc[0]
    assert found.to_dict() == pytest.approx(
        dict(zip(["LH a", "LH b", "RH a", "RH b"], expected, strict=True)), abs=1e-3
    )

    models = [
        (name, nib.cifti2.BrainModelAxis.from_surface([n], 4, "CortexLeft"))
        for n, name in enumerate("abcd")
    ]
    axes = (
        nib.cifti2.SeriesAxis(0, 1.5, len(BOLD)),
        nib.cifti2.ParcelsAxis.from_brain_models(models),
    )
    nib.Cifti2Image(BOLD, axes).to_filename(tmp_path / "a.ptseries.nii")
    found = study({"bold": "a.ptseries.nii"}).by_region("rate").iloc[0]
    assert found.to_dict() == pytest.approx(dict(zip("abcd", expected, strict=True)), abs=1e-3)


def test_named_columns_may_come_in_any_order(study, tmp_path):
    table = pd.DataFrame(BOLD, columns=list("abcd"))
    table.to_csv(tmp_path / "1.csv", index=False)
    table[list("dcab")].to_csv(tmp_path / "2.csv", index=False)
    scores = study({"bold": "1.csv"}, {"subject": "7", "bold": "2.csv"})
    assert scores.pairs["subject"].tolist() == ["007", "7"]
    np.testing.assert_allclose(*scores.by_region("rate").to_numpy())
    np.testing.assert_allclose(scores.pairs["isc"], 1, atol=1e-4)


def test_drift_is_removed_unless_the_data_is_declared_clean(study, tmp_path):
    expected = regional(study())
    drift = 150 * np.cos(np.pi * (np.arange(200) + 0.5) / 100) + np.linspace(0, 10, 200)
    np.save(tmp_path / "bold.npy", BOLD + drift[:, None])
    np.testing.assert_allclose(regional(study()), expected, atol=0.03)
    assert "Drift slower than 128 s was removed" in study.said
    assert regional(study({"clean": "yes"}))[:2].max() < 0.4
    assert "Declared clean" in study.said and "Drift" not in study.said


def test_a_short_tr_is_taken_from_the_sidecar(study, tmp_path):
    words, bold = listener(tr=0.8, n_scans=400)
    words.to_csv(tmp_path / "words.csv", index=False)
    np.save(tmp_path / "bold.npy", bold)
    (tmp_path / "bold.json").write_text(json.dumps({"RepetitionTime": 0.8}))
    scores = study({"tr": ""})
    story = brain.Story("tale", words, 0.8, 400, (), None)
    short = cc.brain_scores(
        brain.word_rate(story), clean_run(bold, 0.8)[0], 0.8, delays=range(1, 6)
    )
    assert (regional(scores)[:2] > np.maximum(0.7, short[:2] + 0.1)).all()
    assert 4 <= scores.lags.set_index("lag_seconds")["response"].idxmax() <= 6.5
    with pytest.raises(cc.InputError, match=r"sidecar says 0\.8"):
        study()


def test_a_wrong_onset_moves_the_peak_of_the_timing_check(study, tmp_path):
    np.save(tmp_path / "bold.npy", np.r_[BOLD[-4:], BOLD])
    peaks = [
        study({"onset": onset}).lags.set_index("lag_seconds")["response"].idxmax()
        for onset in (6, 0)
    ]
    assert 3 <= peaks[0] <= 6 and peaks[1] == peaks[0] + 6


def test_fmriprep_s_confounds_are_found_and_removed(study, tmp_path):
    random = np.random.default_rng(1)
    motion = [f"{kind}_{axis}" for kind in ("trans", "rot") for axis in "xyz"]
    endings = ["", "_derivative1", "_power2", "_derivative1_power2"]
    names = [name + ending for name in [*motion, "csf", "white_matter"] for ending in endings]
    table = pd.DataFrame(random.normal(size=(200, len(names))), columns=names)
    table["cosine00"] = np.cos(np.linspace(0, np.pi, 200))
    table["framewise_displacement"] = [np.nan, 9, *[0.1] * 198]
    table["std_dvars"] = np.where(table.index == 100, 9, 1.0)
    for scan in 0, 1:
        table[f"non_steady_state_outlier0{scan}"] = (table.index == scan).astype(int)
    table.to_csv(
        tmp_path / f"{STEM}_desc-confounds_timeseries.tsv", sep="\t", na_rep="n/a", index=False
    )
    (tmp_path / "sub-01_task-other_desc-confounds_timeseries.tsv").write_text("another run's")
    spoilt = BOLD + 20 * table[["trans_x"]].to_numpy() + 5000 * (np.arange(200) < 2)[:, None]
    row = {"bold": f"{STEM}_space-T1w_desc-preproc_bold.npy"}
    np.save(tmp_path / row["bold"], spoilt)

    scores = study(row)
    assert regional(scores)[:2].min() > 0.7
    assert scores.pairs.loc[0, ["n_scans", "head_motion"]].tolist() == pytest.approx([198, 0.1])
    assert scores.pairs["tsnr"][0] == pytest.approx(50, rel=0.15)
    assert "strategy 'simple'" in study.said and "2 unsteady" in study.said
    assert regional(study(row, confounds="none"))[:2].max() < 0.35
    assert study(row, confounds="scrubbing").pairs["n_scans"][0] == 197
    with pytest.raises(cc.InputError, match="nilearn cannot take the strategy 'compcor'"):
        study(row, confounds="compcor")


def test_runs_are_cleaned_apart_and_may_share_a_transcript(study, tmp_path):
    np.save(tmp_path / "1.npy", BOLD[:110])
    np.save(tmp_path / "2.npy", BOLD[110:] + 500)
    WORDS.assign(onset=WORDS["onset"] - 165).query("onset >= 0").to_csv(
        tmp_path / "2.csv", index=False
    )
    WORDS.query("onset < 165").to_csv(tmp_path / "1.csv", index=False)
    runs = [{"run": run, "bold": f"{run}.npy", "onset": 0, "comprehension": 0.5} for run in (2, 1)]
    shared = study(runs[0] | {"onset": -165}, runs[1])
    apart = study(*(run | {"transcript": f"{run['run']}.csv"} for run in runs))
    assert regional(shared)[:2].min() > 0.75
    np.testing.assert_allclose(regional(shared), regional(apart), atol=1e-5)
    assert shared.pairs.loc[0, ["n_scans", "comprehension"]].tolist() == [200, 0.5]
    with pytest.raises(cc.InputError, match="repeats words of an earlier run"):
        study(*runs)
    with pytest.raises(cc.InputError, match="fall in no run"):
        study(runs[0] | {"onset": -250}, runs[1])
    np.save(tmp_path / "2.npy", BOLD[110:].T)
    with pytest.raises(cc.InputError, match="looks transposed"):
        study(*(run | {"transcript": f"{run['run']}.csv"} for run in runs))


@pytest.mark.parametrize("index", [False, True])
@pytest.mark.parametrize("n_regions", [1, 4])
def test_no_scan_is_gained_or_lost_in_a_text_file(tmp_path, n_regions, index):
    bold = np.where(np.arange(200)[:, None] == 7, np.nan, BOLD[:, :n_regions])
    pd.DataFrame(bold).to_csv(tmp_path / "a.tsv", sep="\t", index=index)
    np.testing.assert_allclose(read_matrix(tmp_path / "a.tsv")[0], bold, rtol=1e-6)


def test_listeners_with_copies_of_one_transcript_are_compared(study, tmp_path):
    WORDS.to_csv(tmp_path / "copy.csv", index=False)
    np.save(tmp_path / "2.npy", BOLD + 1)
    assert (
        study({}, {"subject": 2, "bold": "2.npy", "transcript": "copy.csv"}).pairs["isc"].min()
        > 0.99
    )


def test_covariates_become_numbers_or_indicators(study, tmp_path):
    rows = [("20", "F"), ("31,5", "m"), ("n/a", "M"), ("40", "")]
    for number in range(4):
        np.save(tmp_path / f"{number}.npy", BOLD + number)
    scores = study(
        *(
            {"subject": n, "bold": f"{n}.npy", "Age": age, "sex": sex}
            for n, (age, sex) in enumerate(rows)
        )
    )
    expected = [[20, 0], [31.5, 1], [np.nan, 1], [40, np.nan]]
    np.testing.assert_array_equal(scores.covariates(["Age", "sex"]), expected)
    with pytest.raises(cc.InputError, match="Did you mean 'age'"):
        scores.covariates(["ages"])


@pytest.mark.parametrize(
    ("bold", "row", "message"),
    [
        (BOLD.T, {}, "looks transposed"),
        (
            np.tile(BOLD, 60).T + np.random.default_rng(0).normal(0, 3, (240, 1)),
            {},
            "looks transposed",
        ),
        (BOLD[:120], {}, "words fall outside the recording"),
        (BOLD, {"tr": 1500}, "in seconds"),
        (BOLD, {"tr": 4}, "the story ends at scan"),
        (BOLD, {"tr": ""}, "no TR is known"),
        (BOLD, {"bold": "lost.npy"}, "there is no file"),
    ],
)
def test_mistakes_are_caught_with_their_line(study, tmp_path, bold, row, message):
    np.save(tmp_path / "bold.npy", bold)
    with pytest.raises(cc.InputError, match=f"line 2: .*{message}"):
        study(row)


def test_a_changed_file_is_scored_again(study, tmp_path):
    before = regional(study())
    np.save(tmp_path / "bold.npy", BOLD[:, ::-1])
    np.testing.assert_allclose(regional(study()), before[::-1], atol=1e-5)


def test_framewise_displacement_counts_rotations_on_a_50_mm_sphere():
    motion = np.array([[0, 0, 0, 0, 0, 0], [1, 0, -1, 0.01, 0, 0], [1, 0, -1, 0.01, 0, 0]])
    assert framewise_displacement(motion) == pytest.approx(1.25)


def confounds_table(folder, **columns):
    random = np.random.default_rng(1)
    motion = [f"{kind}_{axis}" for kind in ("trans", "rot") for axis in "xyz"]
    endings = ["", "_derivative1", "_power2", "_derivative1_power2"]
    names = [name + ending for name in [*motion, "csf", "white_matter"] for ending in endings]
    table = pd.DataFrame(random.normal(size=(400, len(names))), columns=names)
    table = table.assign(**{"framewise_displacement": 0.1, "std_dvars": 1.0, **columns})
    table.to_csv(path := folder / f"{STEM}_desc-confounds_timeseries.tsv", sep="\t", index=False)
    return path


def test_drift_is_filtered_once(tmp_path):
    # fMRIPrep's cosines leave out the first scans, so they are not quite ours.
    cosines = {
        f"cosine{k:02}": np.r_[np.zeros(3), np.cos(np.pi * (k + 1) * (np.arange(397) + 0.5) / 397)]
        for k in range(9)
    }
    steady = {f"non_steady_state_outlier0{n}": (np.arange(400) == n) * 1 for n in range(3)}
    confounds = read_confounds(confounds_table(tmp_path, **cosines, **steady), "simple")
    slow = np.sin(2 * np.pi * np.arange(400) * 1.5 / 100)[:, None]
    assert clean_run(100 + slow, 1.5, confounds)[0].var() / slow.var() > 0.8


def test_a_run_with_every_scan_scrubbed_is_refused(study, tmp_path):
    confounds_table(tmp_path, cosine00=np.linspace(1, -1, 400), framewise_displacement=3.0)
    np.save(tmp_path / f"{STEM}_bold.npy", np.r_[BOLD, BOLD])
    with pytest.raises(cc.InputError, match=r"line 2: only 0 of this run's 400 scans"):
        study({"bold": f"{STEM}_bold.npy"}, confounds="scrubbing")


@pytest.mark.parametrize(
    ("content", "shape"),
    [("# by AFNI\n# two regions\n1 2\n3 4\n5 6\n", (3, 2)), ("# one\n1.5 2 3 4\n", (4, 1))],
)
def test_afni_s_files(content, shape, write):
    bold, names = read_matrix(write("a.1D", content))
    assert bold.shape == shape and names == [] and bold[-1, -1] in (4, 6)


@pytest.mark.slow
def test_maps_put_each_score_back_in_its_place(study, tmp_path):
    affine, places = np.diag([2, 2, 3, 1.0]), [(0, 0, 0), (1, 2, 0), (0, 1, 1), (1, 0, 1)]
    volume, labels = np.zeros((2, 3, 2, len(BOLD)), np.float32), np.zeros((2, 3, 2), np.int16)
    for column, place in enumerate(places):
        volume[place], labels[place] = BOLD[:, column], [7, 3, 9, 5][column]
    for name, values in ("bold", volume), ("atlas", labels), ("mask", np.sign(labels)):
        nib.Nifti1Image(values, affine).to_filename(tmp_path / f"{name}.nii.gz")
    (tmp_path / "atlas.tsv").write_text("index\tname\n7\tleft ear\n")
    expected = regional(study())

    scores = study({"bold": "bold.nii.gz", "atlas": "atlas.nii.gz"})
    images = [brain.map_images(scores.by_region("rate").iloc[0], scores.regions)]
    assert scores.regions.spelt_out["label 7"] == "left ear"
    study({"bold": "bold.nii.gz", "mask": "mask.nii.gz"})
    story, recording = brain.first_recording(
        datasets.load_stories(str(tmp_path / "study.csv"), None)[0]
    )
    r = cc.brain_scores(brain.word_rate(story), recording.bold)
    for found in *images, brain.map_images(r, story.regions, recording):
        found[".nii.gz"].to_filename(tmp_path / "map.nii.gz")
        image = nib.load(tmp_path / "map.nii.gz")
        np.testing.assert_allclose([image.get_fdata()[p] for p in places], expected, atol=1e-3)
        assert np.isnan(image.get_fdata()).sum() == 8 and (image.affine == affine).all()


@pytest.mark.slow
def test_a_surface_s_map_has_each_vertex_s_own_score(study, tmp_path):
    labels, table = np.array([2, 0, 1, 2], np.int32), nib.gifti.GiftiLabelTable()
    for key, name in enumerate(["unknown", "a", "b"]):
        table.labels.append(nib.gifti.GiftiLabel(key))
        table.labels[-1].label = name
    for side, order in ("L", [0, 1, 2, 3]), ("R", [3, 2, 1, 0]):
        save_gifti(tmp_path / f"a_hemi-{side}.func.gii", BOLD[:, order])
        atlas = nib.GiftiImage(darrays=[nib.gifti.GiftiDataArray(labels)], labeltable=table)
        atlas.to_filename(tmp_path / f"hemi-{side}.label.gii")
    expected = regional(study())
    study({"bold": "a_hemi-L.func.gii", "atlas": "hemi-L.label.gii"})
    story, recording = brain.first_recording(
        datasets.load_stories(str(tmp_path / "study.csv"), None)[0]
    )
    r = cc.brain_scores(brain.word_rate(story), recording.bold)
    left, right = (x.agg_data() for x in brain.map_images(r, story.regions, recording).values())
    np.testing.assert_allclose(left, np.where(labels, expected, np.nan), atol=1e-3)
    np.testing.assert_allclose(right, np.where(labels, expected[::-1], np.nan), atol=1e-3)


def test_an_fmriprep_folder_gives_a_table_that_reads(tmp_path, write, monkeypatch):
    write("raw/task-tale_bold.json", '{"RepetitionTime": 1.5}')
    write("raw/participants.tsv", "participant_id\tage\nsub-01\t31\nsub-02\t45\n")
    write("raw/stimuli/tale_words.csv", WORDS.to_csv(index=False))
    for who in "sub-01", "sub-02":
        events = "onset\tduration\tstim_file\n0\t3\tn/a\n3\t290\ttale.wav\n"
        write(f"raw/{who}/func/{who}_task-tale_events.tsv", events)
        stem = f"raw/derivatives/fmriprep/{who}/func/{who}_task-tale_space-"
        write(f"{stem}T1w_desc-preproc_bold.nii.gz", b"another space")
        images = {
            "preproc_bold": BOLD.T.reshape(2, 2, 1, -1),
            "brain_mask": np.ones((2, 2, 1), "i1"),
        }
        for name, values in images.items():
            nib.Nifti1Image(values, np.eye(4)).to_filename(
                tmp_path / f"{stem}MNI_desc-{name}.nii.gz"
            )
    monkeypatch.chdir(tmp_path)
    said = CliRunner().invoke(main, ["table", "raw/derivatives/fmriprep"]).output
    assert "2 runs of 2 listeners" in said and "MNI, T1w" in said and "Fill in" not in said
    table = pd.read_csv("study.csv")
    assert table[["tr", "onset", "age"]].to_numpy().tolist() == [[1.5, 3, 31], [1.5, 3, 45]]
    assert "tale    sub-02 1.5    200" in CliRunner().invoke(main, ["inspect", "study.csv"]).output
    assert "may hold your edits" in CliRunner().invoke(main, ["table", "raw"]).output


def test_own_features_come_by_word_or_by_scan(study, tmp_path, write):
    study()
    (story,), _ = datasets.load_stories(str(tmp_path / "study.csv"), None)
    by_word = write("tale.csv", WORDS.assign(loud=2).to_csv(index=False))
    twice = 2 * brain.word_rate(story)
    np.testing.assert_array_equal(brain.read_features(tmp_path / "{story}.csv", story), twice)
    for rows in twice, np.full((len(WORDS), 1), 2):
        np.save(tmp_path / "own.npy", rows)
        np.testing.assert_array_equal(brain.read_features(tmp_path / "own.npy", story), twice)
    np.save(tmp_path / "own.npy", twice[1:])
    by_word.write_text(by_word.read_text().replace("hello", "hullo", 1))
    for path, cause in (tmp_path / "own.npy", "199 rows"), (by_word, "line 2: 'hullo'"):
        with pytest.raises(cc.InputError, match=cause):
            brain.read_features(path, story)


@pytest.mark.parametrize("atlas", ["schaefer400", "destrieux", "shen268"])
def test_an_atlas_by_name_finds_the_region_that_follows_the_words(
    atlas, study, tmp_path, real_data
):
    regions = named_atlas(atlas)
    if regions.volume:
        places = regions.volume.places[::3, ::3, ::3]
        affine = regions.volume.affine @ np.diag([3, 3, 3, 1])
    else:
        places = regions.vertices[:, :10_242]
    noise = np.random.default_rng(0).normal(1000, 1, (len(BOLD), len(regions.names) + 1))
    noise[:, 40] = BOLD[:, 0]
    scans = noise.astype(np.float32)[:, places]
    if regions.volume:
        nib.Nifti1Image(np.moveaxis(scans, 0, -1), affine).to_filename(tmp_path / (name := "a.nii"))
    else:
        for side, half in zip("RL", scans.swapaxes(0, 1)[::-1], strict=True):
            save_gifti(tmp_path / (name := f"fsaverage5_hemi-{side}.func.gii"), half)
    scores = study({"bold": name, "atlas": atlas})
    best = scores.by_region("rate").iloc[0].idxmax()
    assert scores.regions.spelt_out[best] == regions.spelt_out.iloc[40] != best


def test_a_file_that_changes_after_loading_is_not_cached_as_the_old_one(
    study, tmp_path, empty_cache
):
    expected = regional(study())
    shutil.rmtree(empty_cache)
    stories, _ = datasets.load_stories(str(tmp_path / "study.csv"), None)
    np.save(tmp_path / "bold.npy", BOLD[::-1])
    with pytest.raises(cc.InputError, match="has changed since the study was loaded"):
        brain.score_study(stories, lambda story: {"rate": brain.word_rate(story)})
    np.save(tmp_path / "bold.npy", BOLD)
    np.testing.assert_array_equal(regional(study()), expected)


def test_stories_that_differ_only_in_case_are_one(study, tmp_path):
    np.save(tmp_path / "other.npy", BOLD + 1)
    with pytest.warns(UserWarning, match="tale and Tale"):
        scores = study({}, {"subject": "008", "story": "Tale", "bold": "other.npy"})
    assert scores.pairs[["story", "co_listeners"]].to_numpy().tolist() == [["tale", 1]] * 2


@pytest.mark.parametrize(
    ("name", "column", "other"),
    [
        (f"{STEM}_space-T1w_bold.nii", "atlas", "shen268"),
        (f"{STEM}_desc-preproc_bold.nii", "atlas", "shen268"),
        (f"{STEM}_space-T1w_bold.nii", "atlas", "space-MNI152NLin6Asym_dseg.nii"),
        (f"{STEM}_space-MNI152NLin6Asym_bold.nii", "mask", "space-T1w_mask.nii"),
    ],
)
def test_an_atlas_or_mask_of_another_space_is_refused(study, tmp_path, name, column, other):
    nib.Nifti1Image(BOLD.T.reshape(2, 2, 1, -1), np.eye(4)).to_filename(tmp_path / name)
    (tmp_path / other).touch()
    with pytest.raises(cc.InputError, match="in one space"):
        study({"bold": name, column: other})


@pytest.mark.slow
def test_runs_whose_masks_differ_but_are_equally_large_are_refused(study, tmp_path):
    rows = []
    for run, (half, mask) in enumerate(
        zip(np.split(BOLD, 2), [[1, 1, 0, 0], [0, 1, 1, 0]], strict=True)
    ):
        images = {"bold": half.T.reshape(2, 2, 1, -1), "mask": np.uint8(mask).reshape(2, 2, 1)}
        for kind, values in images.items():
            nib.Nifti1Image(values, np.eye(4)).to_filename(tmp_path / f"{kind}{run}.nii")
        rows.append({"run": run, "onset": -150 * run} | {k: f"{k}{run}.nii" for k in images})
    with pytest.raises(cc.InputError, match="other voxels than the first run"):
        study(*rows)
    assert regional(study(rows[0], rows[1] | {"mask": "mask0.nii"})) > 0.7


@pytest.mark.parametrize("start_time", [0, 0.7])
def test_slice_timing_moves_the_words_earlier(study, write, tmp_path, start_time):
    write("bold.json", json.dumps({"RepetitionTime": 1.5, "StartTime": start_time}))
    study({"onset": 1})
    (story,), _ = datasets.load_stories(str(tmp_path / "study.csv"), None)
    assert story.words["onset"][0] == pytest.approx(WORDS["onset"][0] + 1 - start_time, abs=1e-3)
    assert ("StartTime" in study.said) == bool(start_time)
