//! The built-in kits.

use levelsmith::Kit;

#[test]
fn every_blockout_piece_encloses_a_volume() {
    for piece in Kit::built_in("blockout").unwrap().pieces() {
        let mut volume = 0.0;
        for section in &piece.mesh.as_ref().unwrap().sections {
            for triangle in &section.triangles {
                let [a, b, c] = triangle.map(|index| section.positions[index as usize] + 77.0);
                volume += a.dot(b.cross(c)) / 6.0;
            }
        }
        println!("{} {volume} {:?}", piece.name, piece.bounds);
        assert!(volume > 0.0 && f64::from(volume) <= 1.001 * piece.bounds.size().element_product());
    }
}
