//! Runs each case of promises.c.

macro_rules! promises {
    ($($name:ident,)*) => {$(
        #[test]
        fn $name() {
            super::run_c("tests/ffi/promises.c", &[stringify!($name)]);
        }
    )*};
}

promises! {
    a_refused_edit_names_its_curve_and_changes_nothing,
    handles_that_are_zero_stale_or_of_another_kind_are_refused,
    a_cancelled_cook_loses_nothing,
    groups_cover_the_instances_exactly,
    a_short_buffer_is_left_alone_and_a_wider_struct_keeps_its_tail,
    a_field_that_a_wrong_size_cuts_in_half_is_not_read,
    heights_and_rules_past_their_limits_are_refused_as_such,
    a_difference_turns_the_old_instances_into_the_new,
    parameters_describe_themselves_and_can_be_reset,
    a_hand_edit_moves_with_its_room,
    a_hole_shows_in_the_footprint,
    a_kit_that_is_read_back_cooks_the_same_with_or_without_meshes,
    a_module_parameter_changes_the_hashes_of_only_some_meshes,
}
