//! A model file of any released format still opens, and gives the answers that it gave then. The
//! files were fitted on a third of the sample posts, and must never be made again.

const POSTS: [&str; 3] = [
    "No hospital beds and the nurses are exhausted",
    "Thank you to every blood donor!",
    "گلی میں کھڑا پانی اور مچھر ہیں",
];

#[test]
fn topics_of_format_1() {
    let model = topicmood::TopicModel::load(&include_bytes!("format-1/topics.tmood")[..]).unwrap();
    assert_eq!(POSTS.map(|post| model.predict(post)), [Some(4), Some(1), Some(7)]);
    assert_eq!((model.topic_count(), model.name(4)), (8, Some("dengue ward")));
}

#[test]
#[cfg(feature = "nn")]
fn a_network_of_format_1() {
    use topicmood::{Scorer, TextNetwork};

    let model =
        TextNetwork::load(&include_bytes!("format-1/text-network.tmood")[..], Default::default())
            .unwrap();
    assert_eq!(model.labels(), ["negative", "neutral", "positive"]);
    for (post, intensity) in POSTS.into_iter().zip([0.26248, 0.48889, 0.18284]) {
        assert!((model.score(post).unwrap().intensity - intensity).abs() < 1e-4, "{post}");
    }
}
