//! Each monitor less its panels. `_NET_WORKAREA` is one rectangle for all monitors, so it is only the last resort.

use kurbo::Rect;
use x11rb::errors::ReplyError;
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xproto::ConnectionExt as _;

use super::Server;

pub fn work_areas(server: &Server) -> Result<Vec<Rect>, ReplyError> {
    let Server { connection, root, atoms } = server;
    let size = connection.get_geometry(*root)?.reply()?;
    let whole = rect(0, 0, size.width, size.height);
    let listed = connection.randr_get_monitors(*root, true).ok().and_then(|asked| asked.reply().ok());
    let mut listed = listed.map(|reply| reply.monitors).unwrap_or_default();
    listed.sort_by_key(|monitor| !monitor.primary);
    let mut monitors: Vec<_> = listed.iter().map(|it| rect(it.x, it.y, it.width, it.height)).collect();
    if monitors.is_empty() {
        monitors.push(whole);
    }

    let desktop = server.numbers(*root, atoms._NET_CURRENT_DESKTOP)?().first().copied().unwrap_or(0);
    let rects = |property| -> Result<Vec<Rect>, ReplyError> {
        let numbers = server.numbers(*root, property)?();
        Ok(numbers.as_chunks().0.iter().map(|&[x, y, width, height]| rect(x, y, width, height)).collect())
    };
    // GNOME's panels are no windows and have no struts, but it lists the work area of each monitor.
    let mut stated = rects(server.atom(&format!("_GTK_WORKAREAS_D{desktop}"))?)?;
    let mut asked = Vec::new();
    for client in server.numbers(*root, atoms._NET_CLIENT_LIST)?() {
        asked
            .push([server.numbers(client, atoms._NET_WM_STRUT_PARTIAL)?, server.numbers(client, atoms._NET_WM_STRUT)?]);
    }
    let struts: Vec<_> =
        asked.into_iter().filter_map(|both| both.into_iter().find_map(|read| strut(&read()))).collect();
    if stated.is_empty() && (struts.is_empty() || monitors.len() == 1) {
        stated.extend(rects(atoms._NET_WORKAREA)?.get(desktop as usize));
    }
    Ok(monitors.into_iter().map(|monitor| work_area(monitor, whole, &struts, &stated)).collect())
}

fn rect(x: impl Into<f64>, y: impl Into<f64>, width: impl Into<f64>, height: impl Into<f64>) -> Rect {
    Rect::from_origin_size((x.into(), y.into()), (width.into(), height.into()))
}

/// For the left, right, top and bottom of the whole screen: a depth, and the first and last pixel along that edge.
type Strut = [[f64; 3]; 4];

fn strut(numbers: &[u32]) -> Option<Strut> {
    let number = |index: usize, missing| numbers.get(index).copied().map_or(missing, f64::from);
    let side = |side| [number(side, 0.0), number(4 + side * 2, 0.0), number(5 + side * 2, f64::INFINITY)];
    (numbers.len() >= 4).then(|| std::array::from_fn(side))
}

fn work_area(monitor: Rect, whole: Rect, struts: &[Strut], stated: &[Rect]) -> Rect {
    let Rect { x0, y0, x1, y1 } = monitor;
    // A strut may reach across other monitors. It belongs to the one in which it ends.
    let upright = |x: f64, [_, first, last]: [f64; 3]| x0 < x && x < x1 && first < y1 && last >= y0;
    let level = |y: f64, [_, first, last]: [f64; 3]| y0 < y && y < y1 && first < x1 && last >= x0;
    let mut area = monitor;
    for &[left, right, top, bottom] in struts {
        let free = Rect { x0: left[0], y0: top[0], x1: whole.x1 - right[0], y1: whole.y1 - bottom[0] };
        area = area.intersect(Rect {
            x0: if upright(free.x0, left) { free.x0 } else { x0 },
            y0: if level(free.y0, top) { free.y0 } else { y0 },
            x1: if upright(free.x1, right) { free.x1 } else { x1 },
            y1: if level(free.y1, bottom) { free.y1 } else { y1 },
        });
    }
    // What leaves less than half was meant for another monitor.
    let narrowed = stated.iter().map(|stated| stated.intersect(area));
    narrowed.chain([area]).find(|area| area.area() > monitor.area() / 2.0).unwrap_or(monitor)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panel_narrows_only_its_own_monitor() {
        let (short, tall) = (rect(0, 0, 1280, 720), rect(1280, 0, 1920, 1200));
        let areas = |struts: &[&[u32]], stated: &[Rect]| {
            let struts: Vec<_> = struts.iter().filter_map(|numbers| strut(numbers)).collect();
            [short, tall].map(|monitor| work_area(monitor, short.union(tall), &struts, stated))
        };
        let under_short = [0, 0, 0, 520, 0, 0, 0, 0, 0, 0, 0, 1279];
        let left_of_tall = [1330, 0, 0, 0, 0, 1199, 0, 0, 0, 0, 0, 0];
        assert_eq!(areas(&[&under_short, &left_of_tall], &[]), [rect(0, 0, 1280, 680), rect(1330, 0, 1870, 1200)]);
        assert_eq!(areas(&[&[0, 0, 30, 0], &[7]], &[]), [rect(0, 30, 1280, 690), rect(1280, 30, 1920, 1170)]);
        assert_eq!(areas(&[], &[rect(1280, 32, 1920, 1168)]), [short, rect(1280, 32, 1920, 1168)]);
        assert_eq!(areas(&[&[1279, 0, 0, 0]], &[]), [short, tall]);
    }
}
