exports.chunks = (items, size) => {
  const all = [];
  for (let start = 0; start < items.length; start += size) all.push(items.slice(start, start + size));
  return all;
};
