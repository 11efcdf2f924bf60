#include "shared/parsers/onnx_inputs.h"

#include "shared/base/problem.h"

namespace jetbench {
namespace {

// Field numbers of onnx.proto. Reading these few costs less than depending on protobuf and the schema.
enum Field : std::uint8_t {
    ModelGraph = 7,
    ModelNote = 14,
    GraphNode = 1,
    GraphWeight = 5,
    GraphInput = 11,
    GraphOutput = 12,
    WeightName = 8,
    WeightExternalEntry = 13,
    EntryKey = 1,
    EntryValue = 2,
    NodeAttribute = 5,
    AttributeTensor = 5,
    AttributeGraph = 6,
    InputName = 1,
    InputType = 2,
    TypeTensor = 1,
    TensorElement = 1,
    TensorShape = 2,
    ShapeAxis = 1,
    AxisSize = 1
};

Failure notOnnx()
{
    return badInput({.what = "It is not an ONNX model, or it is truncated."});
}

std::string_view take(std::string_view& bytes, std::uint64_t count)
{
    if (count > bytes.size()) {
        throw notOnnx();
    }
    const auto taken = bytes.substr(0, count);
    bytes.remove_prefix(count);
    return taken;
}

std::uint64_t takeNumber(std::string_view& bytes)
{
    std::uint64_t number = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        const auto byte = static_cast<unsigned char>(take(bytes, 1).front());
        number |= static_cast<std::uint64_t>(byte & 0x7FU) << shift;
        if (byte < 0x80) {
            return number;
        }
    }
    throw notOnnx();
}

/// A protobuf message, or one number.
struct Value {
    std::string_view bytes;
    std::uint64_t number = 0;

    std::vector<Value> all(Field wanted) const
    {
        enum WireType : std::uint8_t { Number = 0, EightBytes = 1, Bytes = 2, FourBytes = 5 };
        std::vector<Value> found;
        for (auto rest = bytes; !rest.empty();) {
            const auto key = takeNumber(rest);
            Value value;
            switch (key % 8) {
            case Number: value.number = takeNumber(rest); break;
            case Bytes: value.bytes = take(rest, takeNumber(rest)); break;
            case EightBytes: take(rest, 8); break;
            case FourBytes: take(rest, 4); break;
            default: throw notOnnx();
            }
            if (key / 8 == wanted) {
                found.push_back(value);
            }
        }
        return found;
    }

    Value one(Field wanted) const
    {
        const auto found = all(wanted);
        return found.empty() ? Value() : found.back();
    }
};

std::string typeName(std::uint64_t element)
{
    static const std::map<std::uint64_t, std::string> names{{1, "float32"},  {2, "uint8"},   {3, "int8"},
                                                            {6, "int32"},    {7, "int64"},   {9, "bool"},
                                                            {10, "float16"}, {11, "float64"}};
    return names.contains(element) ? names.at(element) : "unsupported";
}

} // namespace

std::vector<Input> onnxInputs(std::string_view file)
{
    const auto graph = Value{file}.one(ModelGraph);
    if (graph.bytes.empty()) {
        throw notOnnx();
    }
    std::set<std::string_view> weights; // Old exporters list them among the inputs.
    for (const auto& weight : graph.all(GraphWeight)) {
        weights.insert(weight.one(WeightName).bytes);
    }

    std::vector<Input> inputs;
    for (const auto& declared : graph.all(GraphInput)) {
        if (weights.contains(declared.one(InputName).bytes)) {
            continue;
        }
        const auto tensor = declared.one(InputType).one(TypeTensor);
        auto& input = inputs.emplace_back(Input{.name = std::string(declared.one(InputName).bytes),
                                                .type = typeName(tensor.one(TensorElement).number)});
        for (const auto& axis : tensor.one(TensorShape).all(ShapeAxis)) {
            input.shape.push_back(std::max<std::int64_t>(static_cast<std::int64_t>(axis.one(AxisSize).number), 0));
        }
    }
    return inputs;
}

std::vector<std::string> onnxOutputNames(std::string_view file)
{
    std::vector<std::string> names;
    std::ranges::transform(Value{file}.one(ModelGraph).all(GraphOutput), std::back_inserter(names),
                           [](const Value& output) { return std::string(output.one(InputName).bytes); });
    return names;
}

std::string onnxNote(std::string_view file, std::string_view key)
{
    for (const auto& entry : Value{file}.all(ModelNote)) {
        if (entry.one(EntryKey).bytes == key) {
            return std::string(entry.one(EntryValue).bytes);
        }
    }
    return {};
}

std::set<std::string> onnxWeightFiles(std::string_view file)
{
    std::set<std::string> names;
    for (auto graphs = Value{file}.all(ModelGraph); !graphs.empty();) {
        const auto graph = graphs.back();
        graphs.pop_back();
        auto tensors = graph.all(GraphWeight);
        for (const auto& node : graph.all(GraphNode)) {
            for (const auto& attribute : node.all(NodeAttribute)) {
                std::ranges::copy(attribute.all(AttributeTensor), std::back_inserter(tensors));
                std::ranges::copy(attribute.all(AttributeGraph), std::back_inserter(graphs));
            }
        }
        for (const auto& tensor : tensors) {
            for (const auto& entry : tensor.all(WeightExternalEntry)) {
                if (entry.one(EntryKey).bytes == "location") {
                    names.emplace(entry.one(EntryValue).bytes);
                }
            }
        }
    }
    return names;
}

} // namespace jetbench
