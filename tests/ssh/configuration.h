#pragma once

#include <QMap>
#include <QStringList>

namespace jetbench::test {

/// One row of configurations.txt, whose start explains the fields.
struct Configuration {
    QString name;
    QMap<QString, QStringList> fields;

    /// The field's lines; empty if the row has none.
    QString text(const QString& field) const { return fields.value(field).join('\n'); }
};

/// Each with the lines that are common to all.
QList<Configuration> readConfigurations();

} // namespace jetbench::test
