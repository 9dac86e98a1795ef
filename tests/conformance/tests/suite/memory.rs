//! How much memory a clip takes, which depends on the width of the back end's registers.

use slerp_anim::{Channel, Interpolation, Property};
use slerp_oracle::allocations::Counting;
use slerp_oracle::character::growth;
use slerp_oracle::creatures::crawler;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

tests! {
    fn a_clip_takes_at_most_half_as_much_again_as_its_floats() {
        for character in [crawler(24, false), crawler(60, true), crawler(300, false)] {
            let growth = growth(&character.build().0, &character.clips[0].1);
            assert!((0.5..=1.5).contains(&growth), "{growth}");
        }
    }

    fn so_does_one_still_pose() {
        let keys = [(Property::Translation, &[1.0; 3][..]), (Property::Rotation, &[0.5; 4])];
        let channels = |joint| keys.map(|(property, key)| Channel::new(joint, property, Interpolation::Linear, &[0.0], key));
        // With some joints left at rest, each register of keys is spread over several of the pose.
        let channels: Vec<_> = (0..48).filter(|joint| joint % 5 != 0).flat_map(channels).collect();
        let growth = growth(&crawler(48, false).build().0, &channels);
        assert!((0.5..=1.5).contains(&growth), "{growth}");
    }
}
