//! Feeds any bytes to each parser, for `scripts/fuzz`. The feature `fuzzing` builds it into the library,
//! so that it is checked with the rest.

use std::{
    fs,
    io::Write,
    net::{Ipv4Addr, Shutdown, TcpListener, TcpStream},
    sync::LazyLock,
};

use ugolki_app::{
    play::SavedGames,
    store::{Progress, Store},
};
use ugolki_core::{
    eval::{
        Evaluator,
        draughts::tables::{Prober, TableFile},
        nets,
        race::RaceEvaluator,
    },
    record::{Assumed, Games, Replayed},
    rules::{
        Game, Settings, Variant,
        draughts::{DraughtsPosition, Eight},
        race::{Orthogonal, RacePosition},
    },
};
use ugolki_files::Folder;
use ugolki_tools::{
    arena::Openings,
    protocol::{
        self,
        dxp::{Follower, Report},
        uci::engine_line::EngineLine,
    },
};

/// Commands that would only ask for gigabytes, threads or files.
const COSTLY: [&str; 6] = ["hash", "memory", "tt-size", "threads", "cores", "evalfile"];

/// Holds a whole conversation. The last line stops whatever searches it has started.
fn converse(opening: &str, bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes).to_lowercase().replace('\0', "");
    if !COSTLY.iter().any(|word| text.contains(word)) {
        protocol::run([opening.as_bytes(), bytes, b"\nquit\n"].concat().as_slice());
    }
}

/// UCI and UGI, in both directions.
pub fn uci(bytes: &[u8]) {
    EngineLine::parse(&String::from_utf8_lossy(bytes));
    converse("setoption name Hash value 1\n", bytes);
}

/// XBoard's protocol.
pub fn xboard(bytes: &[u8]) {
    converse("xboard\nmemory 1\n", bytes);
}

/// Hub.
pub fn hub(bytes: &[u8]) {
    converse("hub\nset-param name=hash value=1\n", bytes);
}

/// DXP, from a peer on loopback whose messages are the lines. Each game that is kept reads again.
pub fn dxp(bytes: &[u8]) {
    static LISTENER: LazyLock<TcpListener> =
        LazyLock::new(|| TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap());
    let mut peer = TcpStream::connect(LISTENER.local_addr().unwrap()).unwrap();
    let (stream, _) = LISTENER.accept().unwrap();
    let messages: Vec<u8> = bytes.iter().map(|&byte| if byte == b'\n' { 0 } else { byte }).collect();
    peer.write_all(&messages).unwrap();
    peer.shutdown(Shutdown::Write).unwrap();
    let follower = Follower::new(vec![("Hash".into(), "1".into())], None).unwrap();
    let read_again = |report| {
        if let Report::Game(record) = report {
            let text = record.to_string();
            let again: Vec<_> = Games::new(text.as_bytes(), Assumed::default()).collect();
            assert!(matches!(&again[..], [Ok(again)] if again.fault.is_none()), "{text}");
        }
        Ok(())
    };
    follower.play(stream, read_again).unwrap();
}

/// A position that is read in any variant is written so that it reads the same, and so is each move in it.
pub fn position(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for variant in Variant::all() {
        if let Ok(game) = Game::from_fen(variant, Settings::default(), &text) {
            assert_eq!(Game::from_fen(variant, Settings::default(), &game.fen()).unwrap().fen(), game.fen());
            for mv in game.legal_moves().into_iter().take(8) {
                assert_eq!(game.parse_move(mv.as_str()).unwrap(), mv);
            }
        }
    }
}

/// The first byte picks the variant. Each line is then a move, or with `#` picks a legal one.
pub fn moves(bytes: &[u8]) {
    let Some((&choice, rest)) = bytes.split_first() else { return };
    let variant = Variant::all().nth(usize::from(choice) % Variant::all().count()).unwrap();
    let mut game = Game::new(variant, Settings::default());
    for line in String::from_utf8_lossy(rest).lines() {
        if let Some(choices) = line.strip_prefix('#') {
            for choice in choices.bytes() {
                if let Some(mv) = game.legal_moves().iter().cycle().nth(choice.into()) {
                    game.play(mv.as_str()).unwrap();
                }
            }
        } else if let Ok(mv) = game.parse_move(line) {
            assert!(game.legal_moves().contains(&mv));
            game.play(line).unwrap();
        }
    }
}

/// A game that is read is written so that it reads the same.
pub fn pdn(bytes: &[u8]) {
    let gist = |replayed: &Replayed| (replayed.game.fen(), replayed.game.plies(), replayed.result());
    for replayed in Games::new(bytes, Assumed::default()).flatten().filter(|game| game.fault.is_none()) {
        let text = replayed.record.to_string();
        let variant = Some(replayed.game.variant());
        let again: Vec<_> = Games::new(text.as_bytes(), Assumed { variant, ..Assumed::default() }).collect();
        assert!(
            matches!(&again[..], [Ok(again)] if again.fault.is_none() && gist(again) == gist(&replayed)),
            "{text}"
        );
    }
    Openings::list(bytes, &Game::new(Variant::default(), Settings::default()), Default::default(), &drop)
        .ok();
}

/// The bytes as a net, and laid over a sound net whose checksum is then put right.
pub fn net(bytes: &[u8]) {
    const BODY: usize = 16;
    nets::read(bytes).ok();
    let Some((&[place, repeats], patch)) = bytes.split_first_chunk() else { return };
    let mut file = include_bytes!("../../src/core/eval/race/nets/corners.net").to_vec();
    let start = BODY + usize::from(place) * (file.len() - BODY) / 256;
    let patch = patch.iter().cycle().take(patch.len() << (repeats % 16));
    for (byte, new) in file[start..].iter_mut().zip(patch) {
        *byte = *new;
    }
    let checksum = crc32fast::hash(&file[BODY..]);
    file[BODY - 4..BODY].copy_from_slice(&checksum.to_le_bytes());
    if let Some(net) =
        nets::read(&file).ok().filter(|net| net.shape() == RaceEvaluator::<Orthogonal>::net_shape())
    {
        let game = Game::new(Variant::default(), Settings::default());
        let line = game.typed::<RacePosition<Orthogonal>>().unwrap();
        RaceEvaluator::new(line.rules.clone(), Some(net.into())).terms(&line.now);
    }
}

/// The bytes as a file of tables, and now and then as the whole body of one with a right checksum, in each version.
pub fn tables(bytes: &[u8]) {
    const POSITIONS: usize = 11_017_633;
    const LISTS: usize = 1024;
    TableFile::from_bytes("russian", 8, bytes.to_vec()).ok();
    let Some(pattern) = bytes.strip_prefix(b"#").filter(|pattern| !pattern.is_empty()) else { return };
    let filled = |length: usize| pattern.repeat(length / pattern.len() + 1)[..length].to_vec();
    let sizes = [LISTS as u32, LISTS as u32, 4].map(u32::to_le_bytes).concat();
    let game = Game::from_fen("russian".parse().unwrap(), Settings::default(), "W:WKa3,Kc1,e3:BKh8").unwrap();
    let line = game.typed::<DraughtsPosition<Eight>>().unwrap();
    for (version, body) in [(1u32, filled(POSITIONS)), (2, [filled(POSITIONS / 16), sizes].concat())] {
        let checksum = crc32fast::hash(&[b"russian".as_slice(), &body].concat());
        let file = [&body, b"UGOLKITB".as_slice(), &version.to_le_bytes(), &checksum.to_le_bytes()].concat();
        let prober = match TableFile::from_bytes("russian", 8, file).unwrap() {
            TableFile::Current(tables) => {
                tables.longest_win();
                Prober::new(Some(tables.into()), None, line)
            }
            TableFile::Outdated(tables) => Prober::new(None, Some(tables.into()), line),
        };
        prober.score(&line.now, &line.rules);
    }
}

/// The bytes as the stored progress and as a saved game, neither of which may be lost.
pub fn progress(bytes: &[u8]) {
    let home = tempfile::tempdir().unwrap();
    let store = Store::new(Folder::at(home.path().into()));
    let files = [store.path("progress.json"), SavedGames(&store).path(1)];
    fs::create_dir(files[1].parent().unwrap()).unwrap();
    for file in files.iter() {
        fs::write(file, bytes).unwrap();
    }
    Progress::load(&store).ok();
    SavedGames(&store).load(1).map(|session| session.to_record().to_string()).ok();
    let kept = files.into_iter().chain(store.take_damage().into_iter().map(|damage| damage.kept_as));
    assert_eq!(kept.filter(|file| fs::read(file).is_ok_and(|found| found == bytes)).count(), 2);
}
