//! Which players can be compared. A group is named by the number of its first member.

/// Each player's group, where a chain of games leads from any member to any other.
pub(super) fn connected(players: usize, links: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let neighbours = neighbours(players, links.flat_map(|[one, other]| [[one, other], [other, one]]));
    let mut groups = vec![None; players];
    for player in 0..players {
        flood(player, &neighbours, &mut groups);
    }
    groups.into_iter().flatten().collect()
}

/// The same, where the chain must follow the arrows.
pub(super) fn strongly_connected(players: usize, arrows: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let arrows: Vec<_> = arrows.collect();
    let onwards = neighbours(players, arrows.iter().copied());
    let backwards = neighbours(players, arrows.iter().map(|&[from, to]| [to, from]));
    let mut groups = vec![None; players];
    for player in 0..players {
        let [ahead, behind] = [&onwards, &backwards].map(|neighbours| {
            let mut reached = groups.clone();
            flood(player, neighbours, &mut reached);
            reached
        });
        groups = ahead.into_iter().zip(behind).map(|(ahead, behind)| ahead.and(behind)).collect();
    }
    groups.into_iter().flatten().collect()
}

/// The members of `player`'s group, or else of the largest, in order.
pub(super) fn chosen(groups: &[usize], player: Option<usize>) -> Vec<usize> {
    let mut sizes = vec![0; groups.len()];
    for &group in groups {
        sizes[group] += 1;
    }
    let largest = (0..groups.len()).rev().max_by_key(|&group| sizes[group]);
    let group = player.map(|player| groups[player]).or(largest);
    (0..groups.len()).filter(|&player| Some(groups[player]) == group).collect()
}

fn neighbours(players: usize, arrows: impl Iterator<Item = [usize; 2]>) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); players];
    for [from, to] in arrows {
        neighbours[from].push(to);
    }
    neighbours
}

/// Puts all who can be reached from `first`, and have no group yet, into its group.
fn flood(first: usize, neighbours: &[Vec<usize>], groups: &mut [Option<usize>]) {
    let mut waiting = vec![first];
    while let Some(player) = waiting.pop() {
        if groups[player].is_none() {
            groups[player] = Some(first);
            waiting.extend(&neighbours[player]);
        }
    }
}
