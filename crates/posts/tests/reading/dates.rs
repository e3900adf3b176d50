use topicmood_posts::{DateOrder, Notice, ReadOptions};

use crate::{Outcome, assert_refused, read, try_read};

fn table(dates: &[&str]) -> String {
    dates.iter().fold("date,text\n".to_owned(), |table, date| format!("{table}{date},fever\n"))
}

fn times(outcome: &Outcome) -> Vec<String> {
    let times = outcome.posts().into_iter().map(|post| post.time);
    times
        .map(|time| time.map_or("none".into(), |time| time.strftime("%F %R").to_string()))
        .collect()
}

#[test]
fn a_later_row_settles_the_order_of_the_whole_column() {
    let day_first = read("a.csv", table(&["03/04/2024", "25.04.2024", "2024-04-03 3:00 PM"]));
    assert_eq!(times(&day_first), ["2024-04-03 00:00", "2024-04-25 00:00", "2024-04-03 15:00"]);
    let mut dates = vec!["3/4/24 9:05"; 20_000];
    dates.push("4/25/24");
    assert_eq!(times(&read("a.csv", table(&dates)))[0], "2024-03-04 09:05");
}

#[test]
fn dates_that_fit_both_orders_need_the_option() {
    let (table, options) = (table(&["04/04/2024", "03/04/2024"]), ReadOptions::new());
    assert_refused("a.csv", &table, &options, &["line 3", "03/04/2024", "--date-order"]);
    let month_first = options.clone().date_order("month-first".parse::<DateOrder>().unwrap());
    assert_eq!(times(&try_read("a.csv", &table, &month_first).unwrap())[1], "2024-03-04 00:00");
    let untimed = try_read("a.csv", &table, &options.time_column("date").times(false)).unwrap();
    assert_eq!((times(&untimed), untimed.notices), (vec!["none".to_owned(); 2], vec![]));
}

#[test]
fn an_unreadable_or_contrary_date_keeps_its_post_and_is_reported() {
    let outcome = read("a.csv", table(&["04/13/2024", "13/04/2024", "14/04/2024", "soon", ""]));
    assert_eq!(times(&outcome), ["none", "2024-04-13 00:00", "2024-04-14 00:00", "none", "none"]);
    let first_value = "04/13/2024".to_owned();
    assert_eq!(outcome.notices, [Notice::UnreadableTimes { rows: 2, first_line: 2, first_value }]);
}

#[test]
fn a_column_of_clock_times_joins_a_column_of_dates() {
    let outcome = read("a.csv", "Time,Date,Text\n3:00 pm,25/04/2024,a\n,26/04/2024,b\n");
    assert_eq!(times(&outcome), ["2024-04-25 15:00", "2024-04-26 00:00"]);
}
