#include "gui/plots/track_menu.h"

#include "gui/state/track_arrangement.h"

#include <QMenu>

namespace jetbench {
namespace {

template <typename Toggle>
QAction* addSwitch(QMenu& menu, QString text, bool isOn, TrackArrangement& arrangement, const Toggle& toggle)
{
    auto* action = menu.addAction(text.replace('&', "&&"), &arrangement, toggle);
    action->setCheckable(true);
    action->setChecked(isOn);
    return action;
}

} // namespace

void fillTrackMenu(QMenu& menu, const TrackSource& source, TrackArrangement& arrangement)
{
    qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    menu.clear();
    const auto tracks = source.arranged(arrangement, {});
    const auto addTrack = [&](QMenu& parent, const QString& id, const QString& title) {
        const auto found = std::ranges::find(tracks, id, &Track::id);
        addSwitch(parent, title, found != tracks.end() && !found->isHidden, arrangement, [&arrangement, id](bool isOn) {
            arrangement.setShown(id, isOn);
        })->setObjectName("track:" + id);
    };
    for (const auto& track : source.standard({})) {
        if (!track.entries.empty() || track.isLatency()) {
            addTrack(menu, track.id, track.title);
        }
    }

    // By what stands before the dot, without its number: a Jetson has more channels than a screen has rows.
    auto* channels = menu.addMenu(QMenu::tr("Single &channel"));
    QMap<QString, QMenu*> groups;
    for (const auto& name : source.channels()) {
        auto group = name.section('.', 0, 0);
        group.removeIf([](QChar letter) { return letter.isDigit() || letter == '&'; });
        auto*& submenu = groups[group];
        submenu = submenu != nullptr ? submenu : channels->addMenu(group);
        addTrack(*submenu, name, name);
    }
    channels->menuAction()->setVisible(!groups.isEmpty());

    menu.addSeparator();
    const auto scales = arrangement.scales();
    addSwitch(menu, QMenu::tr("Logarithmic latency axis"), !scales.isLatencyLinear, arrangement,
              [&arrangement, scales](bool isOn) { arrangement.setScales({!isOn, scales.fitsSensorsToData}); });
    addSwitch(menu, QMenu::tr("Show totals, caps and trip points"), !scales.fitsSensorsToData, arrangement,
              [&arrangement, scales](bool isOn) { arrangement.setScales({scales.isLatencyLinear, !isOn}); });
    menu.addSeparator();
    menu.addAction(QMenu::tr("&Reset the tracks"), &arrangement, &TrackArrangement::reset);
}

} // namespace jetbench
