#pragma once

#include "shared/protocol/plan/plan.h"

#include <QWidget>
#include <functional>

class QToolButton;

namespace jetbench {

/// The choice of devices and precisions: a chip for each usual one, and a menu for the rest.
class TargetChips : public QWidget {
    Q_OBJECT
public:
    explicit TargetChips(QWidget* parent = nullptr);

    std::vector<Target> targets() const;
    /// Its precision is part of it, which leaves the CPU and the GPU.
    void showForLanguageModel(bool isOne);

    /// A usual case is selected unless there is an obstacle to it. What the user has clicked stays as it is.
    void suitBoard(const std::function<std::optional<std::string>(Target)>& obstacleTo);

private:
    void showCount();

    QList<QAction*> m_actions; ///< In the order of `allTargets`.
    QList<QAction*> m_clicked;
    QToolButton* m_more;
    bool m_isForLanguageModel = false;
};

} // namespace jetbench
