#include "gui/views/setup/start_page.h"

#include "gui/state/workspace.h"
#include "gui/views/common/controls.h"
#include "gui/views/common/labels.h"
#include "gui/views/setup/run_bar.h"
#include "shared/protocol/plan/purpose.h"

#include "gui/link/ssh/board_address.h"
#include <QBoxLayout>
#include <QGridLayout>
#include <QMenu>
#include <QPushButton>

namespace jetbench {
namespace {

constexpr int cardsInRow = 3;

/// A button with a title and a wrapped sentence.
class QuestionCard : public QPushButton {
public:
    QuestionCard(const QString& question, const QString& answer)
    {
        setProperty("role", "question");
        setAccessibleName(question);
        setAccessibleDescription(answer);
        setCursor(Qt::PointingHandCursor);
        setAutoDefault(true); // So that Return presses it.
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Minimum);
        auto* title = plainLabel(question, "link");
        emphasise(*title, 1.08);
        auto* text = plainLabel(answer, "muted");
        text->setWordWrap(true);
        text->setAlignment(Qt::AlignTop);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(12, 8, 12, 8);
        column->setSpacing(3);
        column->addWidget(title);
        column->addWidget(text, 1);
    }

    QSize sizeHint() const override { return layout()->sizeHint(); }
    QSize minimumSizeHint() const override { return layout()->minimumSize(); }
};

} // namespace

StartPage::StartPage(Workspace& workspace, RunBar& runBar, QWidget* parent) : QFrame(parent), m_cards(new QGridLayout)
{
    setObjectName("startPage");
    auto* heading = plainLabel(tr("What do you want to know?"));
    emphasise(*heading, 1.2);
    auto* hint = new ElidedLabel("muted");
    hint->setObjectName("startHint");
    auto* headingRow = new QHBoxLayout;
    headingRow->setSpacing(14);
    headingRow->addWidget(heading);
    headingRow->addWidget(hint, 1);

    const auto askFor = [&runBar](Question question) { return [&runBar, question] { runBar.ask(question); }; };
    connect(addCard("timeModel", tr("Time my model"),
                    tr("Latency on CPU, GPU and FP16 for a PyTorch, YOLO, ONNX, TensorRT or GGUF model.")),
            &QPushButton::clicked, this, askFor(Question::TimeModel));
    connect(addCard("profileProgram", tr("See where my program's time goes"),
                    tr("The frame rate of any command, and the stage or Python line that limits it.")),
            &QPushButton::clicked, this, askFor(Question::ProfileProgram));
    auto* compare = addCard("compareTwo", tr("Compare two"),
                            tr("Two models, commands or recordings: which is faster, and how certain that is."));
    compare->setMenu(new QMenu(compare));
    compare->menu()
        ->addAction(tr("Two &models…"), this, askFor(Question::CompareModels))
        ->setObjectName("compareModels");
    compare->menu()->addAction(tr("Two &commands…"), this, askFor(Question::CompareCommands));
    compare->menu()->addAction(tr("Two &recordings…"), this, &StartPage::recordingsRequested);
    connect(addCard("findSettings", tr("Find the best settings"),
                    tr("The runtime, precision, batch size and power mode that best meet your goal.")),
            &QPushButton::clicked, this, askFor(Question::BestSettings));
    connect(addCard(study::isItNormal.data(), tr("Is my board normal?"),
                    tr("Its memory bandwidth, compute and storage, compared with the module's rating.")),
            &QPushButton::clicked, this, [&runBar] { runBar.offerStudy(study::isItNormal); });
    connect(addCard("explainLog", tr("Explain a log"),
                    tr("Open, drop or paste the output of tegrastats, jtop, trtexec, DeepStream or YOLO.")),
            &QPushButton::clicked, this, &StartPage::logRequested);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 10, 14, 8);
    layout->setSpacing(8);
    m_cards->setSpacing(8);
    layout->addLayout(headingRow);
    layout->addLayout(m_cards);
    layout->addLayout(makeStudies(runBar));

    const auto refresh = [hint, &workspace] {
        const auto name = workspace.board().name();
        hint->setText(name == QString::fromUtf8(localBoardName)
                          ? tr("Runs go to this computer. For a Jetson, enter user@host at the top left.")
                          : tr("Runs go to %1.").arg(boardDisplayName(name)));
    };
    connect(&workspace, &Workspace::changed, hint, refresh);
    refresh();
}

QPushButton* StartPage::addCard(const char* name, const QString& question, const QString& answer)
{
    auto* card = new QuestionCard(question, answer);
    card->setObjectName(name);
    const int place = m_cards->count();
    m_cards->addWidget(card, place / cardsInRow, place % cardsInRow);
    m_cards->setColumnStretch(place % cardsInRow, 1);
    return card;
}

QLayout* StartPage::makeStudies(RunBar& runBar)
{
    auto* links = new QGridLayout;
    links->setContentsMargins(0, 0, 0, 0);
    links->setHorizontalSpacing(8);
    links->setVerticalSpacing(3);
    for (const auto id : study::all) {
        if (id == study::isItNormal) {
            continue;
        }
        auto* link = button(QString::fromUtf8(id), QString::fromStdString(questionOf(id)), "link");
        link->setCursor(Qt::PointingHandCursor);
        link->setAutoDefault(true);
        link->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(link, &QPushButton::clicked, this, [&runBar, id] { runBar.offerStudy(id); });
        const int place = links->count();
        links->addWidget(link, place / cardsInRow, place % cardsInRow);
        links->setColumnStretch(place % cardsInRow, 1);
    }
    return links;
}

} // namespace jetbench
