#include "gui/widgets/text_card.h"

#include "gui/widgets/labels.h"
#include "shared/base/text.h"

#include <QBoxLayout>

namespace jetbench {

TextCard::TextCard(const QString& name, QWidget* parent)
    : QFrame(parent), m_column(new QVBoxLayout(this)), m_titleRow(new QHBoxLayout), m_title(paragraphLabel())
{
    setObjectName(name);
    setProperty("role", "card");
    m_title->setObjectName(name + "Title");
    emphasise(*m_title);
    m_column->setContentsMargins(10, 8, 10, 9);
    m_column->setSpacing(5);
    m_column->addLayout(m_titleRow);
    m_titleRow->addWidget(m_title, 1);
}

void TextCard::setTitle(const std::string& title)
{
    m_title->setText(QString::fromStdString(title));
    setAccessibleName(m_title->text());
}

QLabel* TextCard::addParagraph(const QString& name, const char* role)
{
    auto* label = paragraphLabel(role);
    label->setObjectName(objectName() + name);
    m_column->addWidget(label);
    return label;
}

void showLines(QLabel& label, const std::vector<std::string>& lines)
{
    label.setText(QString::fromStdString(joinNonEmpty(lines, "\n")));
    label.setHidden(label.text().isEmpty());
}

} // namespace jetbench
