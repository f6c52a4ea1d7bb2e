namespace adjudge_driver_
{
    using System;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Reflection;

    /// <summary>Makes and reads nodes of any class. A list is a tree whose nodes have one link, so both are in level order.</summary>
    sealed class Nodes
    {
        const int MostNodes = 1000000;
        const BindingFlags Own = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance;
        static readonly Dictionary<Type, Nodes> Known = new Dictionary<Type, Nodes>();

        Type type;
        FieldInfo val;
        FieldInfo[] links;

        public static bool HasNodes(string leaf)
        {
            return leaf == "list" || leaf == "tree";
        }

        /// <summary>Null unless the type has the fields of such a node.</summary>
        public static Nodes Of(Type type, string leaf)
        {
            string[] names = leaf == "list" ? new[] { "next" } : new[] { "left", "right" };
            if (Known.TryGetValue(type, out Nodes nodes) && nodes.links.Length == names.Length)
            {
                return nodes;
            }
            nodes = new Nodes { type = type, val = Field(type, "val"), links = Array.ConvertAll(names, it => Field(type, it)) };
            return nodes.val == null || Array.IndexOf(nodes.links, null) >= 0 ? null : Known[type] = nodes;
        }

        /// <summary>Also finds <c>Val</c>, <c>_val</c>, and the field behind a property.</summary>
        static FieldInfo Field(Type type, string name)
        {
            for (Type place = type; place != null; place = place.BaseType)
            {
                foreach (FieldInfo field in place.GetFields(Own))
                {
                    if (string.Equals(field.Name.TrimStart('<', '_').Split('>')[0], name, StringComparison.OrdinalIgnoreCase))
                    {
                        return field;
                    }
                }
            }
            return null;
        }

        /// <summary>A constructor that copies a node or an array would fail on a null, so a number is the better parameter.</summary>
        static int Cost(ConstructorInfo constructor)
        {
            ParameterInfo[] parameters = constructor.GetParameters();
            return parameters.Length + (parameters.Length == 0 || parameters[0].ParameterType.IsValueType ? 0 : 256);
        }

        /// <summary>Uses the constructor that has the fewest parameters, with zeros and nulls, and then sets the fields.</summary>
        public object Read(Input input)
        {
            ConstructorInfo plainest = null;
            foreach (ConstructorInfo constructor in type.GetConstructors(Own))
            {
                plainest = plainest == null || Cost(constructor) < Cost(plainest) ? constructor : plainest;
            }
            var blanks = new object[plainest.GetParameters().Length];
            Type number = Nullable.GetUnderlyingType(val.FieldType) ?? val.FieldType;
            var nodes = new object[input.ReadInteger()];
            for (int index = 0; index < nodes.Length; index++)
            {
                string word = input.ReadWord();
                if (word != "null")
                {
                    nodes[index] = plainest.Invoke(blanks);
                    val.SetValue(nodes[index], Input.Narrowed(long.Parse(word, CultureInfo.InvariantCulture), number));
                }
            }
            int child = 1;
            foreach (object node in nodes)
            {
                for (int link = 0; node != null && link < links.Length; link++)
                {
                    links[link].SetValue(node, child < nodes.Length ? nodes[child++] : null);
                }
            }
            return nodes.Length > 0 ? nodes[0] : null;
        }

        /// <summary>A list of values and nulls, or a word for why there is none.</summary>
        public static object LevelOrder(object root, string leaf)
        {
            var places = new List<object> { root };
            Nodes nodes = root == null ? null : Of(root.GetType(), leaf);
            if (root != null && nodes == null)
            {
                return "no node";
            }
            int count = 0;
            int end = 0;
            for (int index = 0; index < places.Count; index++)
            {
                object node = places[index];
                if (node == null)
                {
                    continue;
                }
                if (++count > MostNodes)
                {
                    return "endless";
                }
                foreach (FieldInfo link in nodes.links)
                {
                    places.Add(link.GetValue(node));
                }
                // A value of null must not pass for a missing node.
                places[index] = nodes.val.GetValue(node) ?? "null";
                end = index + 1;
            }
            return places.GetRange(0, end);
        }
    }
}
