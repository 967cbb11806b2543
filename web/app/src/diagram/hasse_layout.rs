use super::text_width;
use tertium_report::Lattice;

pub const NODE_HEIGHT: i32 = 26;
const LAYER_PITCH: i32 = 52;
const NODE_GAP: i32 = 22;
/// Room for the ring around a marked node.
const MARGIN: i32 = 7;
const SWEEPS: usize = 4;

pub struct HasseLayout {
    pub width: i32,
    pub height: i32,
    pub node_width: i32,
    /// The centre of each value's node.
    pub centres: Vec<(i32, i32)>,
}

impl HasseLayout {
    pub fn new(lattice: &Lattice) -> HasseLayout {
        let mut layers = layers(lattice);
        for _ in 0..SWEEPS {
            untangle(&mut layers, &lattice.covers);
        }
        let longest_name = lattice.values.iter().map(|name| text_width(name)).max().unwrap_or(0);
        let node_width = (longest_name + 14).max(NODE_HEIGHT);
        let pitch = node_width + NODE_GAP;
        let widest = layers.iter().map(Vec::len).max().unwrap_or(0) as i32;
        let width = widest * pitch - NODE_GAP + 2 * MARGIN;
        let mut centres = vec![(0, 0); lattice.values.len()];
        for (depth, layer) in (0..).zip(layers.iter().rev()) {
            for (place, &value) in layer.iter().enumerate() {
                let y = MARGIN + NODE_HEIGHT / 2 + depth * LAYER_PITCH;
                centres[value] = (width / 2 + offset(place, layer.len()) * pitch / 2, y);
            }
        }
        let height = (layers.len() as i32 - 1) * LAYER_PITCH + NODE_HEIGHT + 2 * MARGIN;
        HasseLayout { width, height, node_width, centres }
    }
}

/// The values by their longest chain from below. In a distributive lattice every cover spans one layer.
fn layers(lattice: &Lattice) -> Vec<Vec<usize>> {
    let mut ranks = vec![0; lattice.values.len()];
    let mut layers: Vec<Vec<usize>> = Vec::new();
    for value in 0..ranks.len() {
        let below = lattice.covers.iter().filter(|(_, upper)| *upper == value);
        ranks[value] = below.map(|(lower, _)| ranks[*lower] + 1).max().unwrap_or(0);
        layers.resize(layers.len().max(ranks[value] + 1), Vec::new());
        layers[ranks[value]].push(value);
    }
    layers
}

/// How many half pitches a place lies to the right of its layer's middle.
fn offset(place: usize, layer_length: usize) -> i32 {
    2 * place as i32 + 1 - layer_length as i32
}

/// Goes up the layers and down again, sorting each by the mean place of its neighbours in the last.
fn untangle(layers: &mut [Vec<usize>], covers: &[(usize, usize)]) {
    let upwards = (1..layers.len()).map(|layer| (layer - 1, layer));
    let downwards = (1..layers.len()).rev().map(|layer| (layer, layer - 1));
    for (fixed, free) in upwards.chain(downwards) {
        let fixed = layers[fixed].clone();
        layers[free].sort_by_cached_key(|&value| {
            let neighbours =
                covers.iter().filter(|(a, b)| value == *a || value == *b).map(|(a, b)| a + b - value);
            let places = neighbours.filter_map(|neighbour| fixed.iter().position(|it| *it == neighbour));
            let (sum, count) = places.fold((0, 0), |(sum, count), place| (sum + place, count + 1));
            1_000 * sum / count.max(1)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lattice(size: usize, covers: Vec<(usize, usize)>) -> Lattice {
        let values = (0..size).map(|value| value.to_string()).collect();
        Lattice { values, covers, negation: (0..size).rev().collect() }
    }

    #[test]
    fn in_the_largest_cube_covers_point_up_and_no_nodes_overlap() {
        let edges = (0..256).flat_map(|set| (0..8).map(move |bit| (set, set | 1 << bit)));
        let cube = lattice(256, edges.filter(|(lower, upper)| lower != upper).collect());
        let HasseLayout { centres, node_width, width, height } = HasseLayout::new(&cube);

        assert!(cube.covers.iter().all(|(lower, upper)| centres[*lower].1 > centres[*upper].1));
        for (index, (x, y)) in centres.iter().enumerate() {
            assert!((0..width).contains(x) && (0..height).contains(y));
            assert!(centres[..index].iter().all(|other| other.1 != *y || (other.0 - x).abs() > node_width));
        }
    }

    #[test]
    fn a_grid_given_in_a_tangled_order_has_no_crossing() {
        let covers = vec![
            (0, 1),
            (0, 2),
            (1, 3),
            (2, 3),
            (2, 4),
            (1, 5),
            (3, 6),
            (5, 6),
            (3, 7),
            (4, 7),
            (6, 8),
            (7, 8),
        ];
        let centres = HasseLayout::new(&lattice(9, covers.clone())).centres;
        for (a, b) in &covers {
            for (c, d) in covers.iter().filter(|(c, _)| centres[*c].1 == centres[*a].1) {
                assert!((centres[*a].0 - centres[*c].0) * (centres[*b].0 - centres[*d].0) >= 0);
            }
        }
    }
}
