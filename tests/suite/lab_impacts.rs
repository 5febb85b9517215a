//! The list of impacts, as `pong lab --csv` prints it.

use std::process::{Command, Stdio};

use crate::support::{process::Process, *};

const HEADER: &str = "time,a,b,a_vx_before,a_vy_before,b_vx_before,b_vy_before,\
    a_vx_after,a_vy_after,b_vx_after,b_vy_after,e,energy_lost";

fn csv_of(scene: &str, seconds: u32) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, scene).unwrap();
    output(pong(&format!("lab --headless --csv --seconds {seconds}")).arg(file.path()))
}

fn rows(text: &str) -> Vec<Vec<String>> {
    let records = csv::Reader::from_reader(text.as_bytes()).into_records();
    records.map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}

fn numbers(cells: &[String]) -> Vec<f64> {
    cells.iter().map(|cell| cell.parse().unwrap()).collect()
}

#[test]
fn a_row_has_the_exact_time_the_velocities_the_measured_e_and_the_energy_lost() {
    let scene = "restitution = 0.5\nbody = [{ position = [-121, 0], velocity = [300, 0], mass = 2 }, { position = [0, 0] }]";
    let text = csv_of(scene, 2);
    assert_eq!(text.lines().next(), Some(HEADER));
    let [first, second] = &rows(&text)[..] else { panic!("{text}") };

    let contact = 101.0 / 300.0;
    assert!((numbers(&first[..1])[0] - contact).abs() < 1e-12);
    assert_eq!(first[1..3], ["body 1", "body 2"]);
    // 90,000 before, and 22,500 + 45,000 after.
    assert_eq!(numbers(&first[3..]), [300.0, 0.0, 0.0, 0.0, 150.0, 0.0, 300.0, 0.0, 0.5, 22_500.0]);
    assert!((numbers(&second[..1])[0] - (contact + 390.0 / 300.0)).abs() < 1e-9);
    assert_eq!(
        (&second[1..3], numbers(&second[11..])),
        (&["body 2", "right wall"].map(String::from)[..], vec![1.0, 0.0])
    );
}

#[test]
fn bodies_that_join_at_an_angle_lose_what_the_totals_lose() {
    let scene = "restitution = 0\nbody = [{ position = [-30, 0], velocity = [100, 40] }, { position = [0, 0], mass = 3 }]";
    // Of 5,800, what is left is 4 x (25² + 10²) / 2.
    assert_eq!(
        numbers(&rows(&csv_of(scene, 1))[0][7..]),
        [25.0, 10.0, 25.0, 10.0, 0.0, 5800.0 - 1450.0]
    );
}

#[test]
fn every_impact_of_pi_has_a_row_in_order_and_none_loses_energy() {
    let rows = rows(&output(&mut pong("lab pi --headless --csv --seconds 15")));
    assert_eq!(rows.len(), 314);
    assert!(rows.iter().map(|row| numbers(&row[..1])[0]).is_sorted_by(|a, b| a < b));
    assert!(rows.iter().all(|row| numbers(&row[11..]) == [1.0, 0.0]));
}

#[test]
fn a_name_stays_text_in_a_spreadsheet() {
    for (name, cell) in [
        ("=1+1", "'=1+1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("-5", "'-5"),
        (" +x", "' +x"),
        ("007", "'007"),
        (r"\t=1", r"'\t=1"),
        (r#"é, \"big\""#, r#"é, "big""#),
    ] {
        let scene = format!("[[body]]\nname = \"{name}\"\nposition = [0, 0]\nvelocity = [500, 0]");
        assert_eq!(rows(&csv_of(&scene, 1))[0][1], cell);
    }
}

#[test]
fn with_no_impact_there_is_only_the_header_which_has_the_scenes_units() {
    let text = csv_of("unit = 'm'\n[[body]]\nposition = [0, 0]", 1);
    assert!(
        text.starts_with("time (s),a,b,a_vx_before (m/s),")
            && text.ends_with(",e,energy_lost (J)\n")
    );
    assert_eq!(text.lines().count(), 1);
}

#[test]
fn rows_come_as_they_happen_and_a_closed_pipe_ends_the_run() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pong"));
    command.args("lab gas --headless --csv --seconds 1000000".split(' ')).stdout(Stdio::piped());
    let mut process = Process::start(&mut command);
    assert_eq!(process.lines().take(100).count(), 100);
    assert_eq!(process.finish().0, Some(0));
}

#[test]
fn csv_needs_headless_and_excludes_json() {
    assert_refuses(&mut pong("lab --csv"), 2, &["--headless"]);
    assert_refuses(&mut pong("lab --headless --seconds 1 --csv --json"), 2, &["--json"]);
}

fn energy_after(scene: &str, seconds: u32) -> f64 {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, scene).unwrap();
    let line = output(pong(&format!("lab --headless --json --seconds {seconds}")).arg(file.path()));
    let report: serde_json::Value = serde_json::from_str(&line).unwrap();
    report.get("total_energy").unwrap_or(&report["energy"]).as_f64().unwrap()
}

fn sum_of_losses(rows: &[Vec<String>]) -> f64 {
    rows.iter().map(|row| numbers(&row[12..])[0]).sum()
}

#[test]
fn a_cart_that_drives_a_buffer_into_the_wall_has_a_row_for_all_of_its_20_joules() {
    let scene = "arena = [4, 2]\nbody = [
        { position = [0, 0], size = [0.2, 0.2], velocity = [2, 0], mass = 10, restitution = 0.5 },
        { position = [1.9, 0], size = [0.2, 0.2], restitution = 0.5 }]";
    let rows = rows(&csv_of(scene, 2));
    assert!((sum_of_losses(&rows) - 20.0).abs() < 1e-5);
    assert_eq!(numbers(&rows.last().unwrap()[7..12]), [0.0; 5]);
}

#[test]
fn the_rows_of_a_poured_pile_are_in_order_and_add_up_to_the_energy_that_it_has_lost() {
    let pile = include_str!("../../assets/scenes/pile.toml");
    for scene in [pile.into(), pile.replace("restitution = 0.5", "restitution = 0")] {
        let (rows, first) = (rows(&csv_of(&scene, 10)), energy_after(&scene, 0));
        let lost = first - energy_after(&scene, 10);
        assert!(lost > first / 3.0 && (sum_of_losses(&rows) - lost).abs() < lost * 1e-5);
        assert!(rows.iter().map(|row| numbers(&row[..1])[0]).is_sorted());
    }
}

#[test]
fn a_stack_that_only_rests_has_no_row() {
    let scene = "arena = [4, 4]\ngravity = [0, -9.81]\nrestitution = 0.5\nbody = [
        { position = [0, -1.9], size = [0.2, 0.2], restitution = 0.5 },
        { position = [0, -1.7], size = [0.2, 0.2], mass = 7 },
        { position = [0.05, -1.45], size = [0.3, 0.3], mass = 0.3 }]";
    assert_eq!(rows(&csv_of(scene, 5)), [[""; 0]; 0]);
    assert!((energy_after(scene, 5) - 9.81 * (7.0 * 0.2 + 0.3 * 0.4)).abs() < 1e-4);
}
