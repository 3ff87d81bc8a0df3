#include "tilebase/lookup/puzzle/error.hpp"

#include <utility>

namespace tilebase {

std::string in_plain_words(const Remedy& remedy) {
  std::string words;
  for (const Choice& choice : remedy.choices) {
    words += words.empty() ? "give the option " : " and ";
    words += std::string(name_of(choice.setting)) + (choice.value.empty() ? "" : " ") + choice.value;
  }
  return words;
}

std::string to_string(const Message& message, Wording wording) {
  std::string text = message.cause + (message.advice.empty() ? "" : "; ") + message.advice;
  const std::string words = message.remedy.choices.empty() ? "" : wording(message.remedy);
  if (words.empty()) return text;
  text += (message.advice.empty() ? "; " : ", or ") + words;
  return message.remedy.purpose.empty() ? text : text + " " + message.remedy.purpose;
}

Error::Error(Message message)
    : std::runtime_error(to_string(message)),
      message_(std::make_shared<const Message>(std::move(message))) {}

}  // namespace tilebase
