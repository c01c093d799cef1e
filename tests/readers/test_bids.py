import pytest

from clozecortex import InputError
from clozecortex.readers.imaging._bids import draft_table
from clozecortex.readers.imaging._confounds import find_confounds

STEM = "sub-01_task-tale"
MNI = "space-MNI152NLin2009cAsym_res-2"


@pytest.fixture
def draft(write, tmp_path):
    def draft(*names, space="", atlas="", events=""):
        for name in names:
            write(f"bids/sub-01/func/{STEM}_{name}", "")
        if events:
            write(f"bids/sub-01/func/{STEM}_run-01_events.tsv", events.replace(",", "\t"))
        return draft_table(tmp_path / "bids", tmp_path, space, atlas)[0]

    return draft


@pytest.mark.parametrize(
    ("atlas", "ending"), [("shen268", "nii.gz"), ("schaefer400", "gii"), ("", "gii")]
)
def test_the_atlas_chooses_the_space(draft, atlas, ending):
    surfaces = [f"hemi-{side}_space-fsaverage5_bold.func.gii" for side in "LR"]
    volumes = [f"{space}_desc-preproc_bold.nii.gz" for space in (MNI, "space-T1w")]
    (bold,) = draft(*surfaces, *volumes, atlas=atlas)["bold"]
    assert bold.endswith(ending) and "T1w" not in bold
    with pytest.raises(InputError, match="does not fit BOLD in the space T1w"):
        draft(space="T1w", atlas="shen268")


@pytest.mark.parametrize(
    ("events", "onset"),
    [
        ("onset,stim_file\n0,cross.png\n6,story.wav", "6"),
        ("onset,stim_file\n0,welcome.wav\n9,tale.wav", "9"),
        ("onset,trial_type\n0,fixation\n4.5,story", "4.5"),
        ("onset,duration\n3,290", "3"),
        ("onset,stim_file\n0,cross.png", ""),
        ("onset,trial_type\n0,a\n7,b", ""),
    ],
)
def test_the_onset_is_that_of_what_was_heard_or_is_left_to_fill_in(draft, events, onset):
    assert draft("run-1_bold.nii.gz", events=events)["onset"].tolist() == [onset]


def test_a_listener_s_runs_share_one_mask(draft):
    kinds = "preproc_bold", "brain_mask"
    table = draft(*(f"run-{n}_{MNI}_desc-{kind}.nii.gz" for n in (1, 2, 10) for kind in kinds))
    assert [name.split("_")[2] for name in table["bold"]] == ["run-1", "run-2", "run-10"]
    assert table["mask"].str.contains("run-1_.*mask").all()


def test_echoes_give_way_to_their_combination(draft):
    with pytest.raises(InputError, match="Combine them first"):
        draft(*(f"echo-{n}_desc-preproc_bold.nii.gz" for n in (1, 2)))
    assert "echo" not in draft("desc-preproc_bold.nii.gz")["bold"].item()


def test_a_linked_subject_is_found_and_a_loop_of_links_ends(draft, write, tmp_path):
    other = write("elsewhere/func/sub-02_task-tale_bold.nii.gz", "").parents[1]
    draft("bold.nii.gz")
    (tmp_path / "bids/sub-02").symlink_to(other)
    (other / "back").symlink_to(tmp_path / "bids")
    assert draft()["subject"].tolist() == ["sub-01", "sub-02"]


def test_confounds_are_found_whatever_zeros_a_run_has(write):
    own, _ = (write(f"{STEM}_run-{n}_desc-confounds_timeseries.tsv", "") for n in ("01", "10"))
    assert find_confounds(write(f"{STEM}_run-1_{MNI}_desc-preproc_bold.nii.gz", "")) == own


def test_a_real_fmriprep_folder_gives_its_mni_volumes(real_data, write, tmp_path):
    for name in (real_data / "formats/alice-fmriprep/FILE_NAMES.txt").read_text().split():
        if "/func/" in name:
            write(f"bids/{name}", '{"RepetitionTime": 2}')
    table = draft_table(tmp_path / "bids", tmp_path, "", "shen268")[0]
    assert table["subject"].is_unique and (table["tr"] == "2.0").all()
    assert table[["bold", "mask"]].map(lambda name: MNI in name).all(axis=None)


def test_a_table_is_drafted_for_data_on_another_drive(write, tmp_path, monkeypatch):
    def on_windows(*_):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    bold = write(f"bids/sub-01/func/{STEM}_bold.nii.gz", "")
    monkeypatch.setattr("os.path.relpath", on_windows)
    assert draft_table(tmp_path / "bids", tmp_path, "", "")[0]["bold"][0] == bold.as_posix()
