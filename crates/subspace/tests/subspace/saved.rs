//! Saved models.

use super::*;

fn model() -> Subspace {
    let (samples, labels) = clouds(10, 3, 2, 1.0, 0);
    let model = UnitLength(RecursiveSvm::new().cost(50.0)).fit(&samples, &labels).unwrap();
    model.with_feature_names(vec!["a".into(), "µ".into(), String::new()]).unwrap()
}

#[test]
fn a_model_reloads_whole_and_replaces_the_last() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model");
    for model in [Pca::new().fit(&[[1.0, 2.0], [3.0, 5.0]]).unwrap(), model()] {
        model.save(&path).unwrap();
        assert_eq!(Subspace::load(&path).unwrap(), model);
        assert_eq!(std::fs::read(&path).unwrap(), model.to_bytes());
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_path_that_cannot_be_used_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path().join("missing/model"), folder.path().to_owned()] {
        for error in [model().save(&path).unwrap_err(), Subspace::load(&path).unwrap_err()] {
            assert!(error.to_string().starts_with(&*path.to_string_lossy()), "{error}");
        }
    }
}

#[test]
fn every_cut_and_every_altered_byte_is_an_error() {
    let bytes = model().to_bytes();
    for place in 0..bytes.len() {
        assert!(matches!(Subspace::from_bytes(&bytes[..place]), Err(Error::Damaged { .. })));
        let mut altered = bytes.clone();
        altered[place] ^= 0x40;
        let error = Subspace::from_bytes(&altered).unwrap_err();
        assert_eq!(
            matches!(error, Error::NewerFormat { supported: 2, .. }),
            (8..12).contains(&place)
        );
    }
}

#[test]
fn wrong_fields_under_a_right_checksum_are_an_error_or_a_usable_model() {
    let bytes = model().to_bytes();
    let end = bytes.len() - 4;
    for (place, value) in (12..end).flat_map(|place| [0, 1, 0xff].map(|value| (place, value))) {
        let mut altered = bytes[..end].to_vec();
        altered[place] = value;
        altered.extend(crc32fast::hash(&altered).to_le_bytes());
        match Subspace::from_bytes(&altered) {
            Ok(model) => assert_eq!(
                model.directions().shape(),
                (model.features(), model.eigenvalues().len())
            ),
            Err(error) => {
                assert!(matches!(error, Error::Damaged { .. } | Error::Unsuitable { .. }))
            }
        }
    }
}

#[test]
fn a_read_only_file_is_left_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut permissions = file.as_file().metadata().unwrap().permissions();
    permissions.set_readonly(true);
    file.as_file().set_permissions(permissions).unwrap();
    assert!(model().save(file.path()).unwrap_err().to_string().contains("read-only"));
    assert_eq!(std::fs::read(file.path()).unwrap(), []);
}
