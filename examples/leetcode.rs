//! LeetCode 289, by the fast kernel and by the direct solution.

fn main() -> Result<(), lifebits::Error> {
    let mut board = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
    let mut direct = board.clone();

    lifebits::game_of_life(&mut board)?;
    lifebits::reference::second_bit(&mut direct);

    assert_eq!(board, direct);
    println!("{board:?}");
    Ok(())
}
